#include "render/text.hpp"

#include <gtest/gtest.h>

namespace carom::app {
namespace {

TEST(Legible, KeepsCharactersOfEveryLength) {
    const std::string text = "a \xC3\xA9 \xE7\xA1\xAC \xF0\x9F\x8E\xB1 <&>";
    EXPECT_EQ(legible(text), text);
}

TEST(Legible, ReplacesEachByteOfAnythingElse) {
    // Controls, a stray tail, a cut sequence, an overlong one, a surrogate, a noncharacter, and past U+10FFFF.
    for (const std::string_view bad : {"\n", "\x7F", "\xC2\x85", "\x80", "\xE7\xA1", "\xC0\xBC", "\xED\xA0\x80",
                                       "\xEF\xBF\xBF", "\xF4\x90\x80\x80", "\xFF"}) {
        std::string expected;
        for (std::size_t i = 0; i < bad.size(); ++i) {
            expected += "\xEF\xBF\xBD";
        }
        EXPECT_EQ(legible(bad), expected);
        EXPECT_EQ(legible(std::string(bad) + "z"), expected + "z");
    }
}

TEST(Legible, CutsBetweenCharacters) {
    EXPECT_EQ(legible("\xC3\xA9\xC3\xA9", 2), "\xC3\xA9\xC3\xA9");
    EXPECT_EQ(legible("\xC3\xA9\xC3\xA9", 1), "\xC3\xA9\xE2\x80\xA6");
}

}  // namespace
}  // namespace carom::app

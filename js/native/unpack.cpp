// A module of its own, which turns the text of scripts/pack.ts back into the engine. A page's JavaScript is not yet
// optimised when this runs, and would take ten times as long.
#include <array>
#include <cstdint>

namespace {

constexpr unsigned first_character = '#';
constexpr unsigned singles = 88;
constexpr unsigned opcode_role = 4;
constexpr unsigned roles = 8;

}  // namespace

// `text` starts with the meanings. `places` has where each role's characters start in it.
extern "C" __attribute__((used, export_name("unpack"))) void unpack(const std::uint8_t* text, std::uint32_t* places,
                                                                    std::uint8_t* bytes, std::uint32_t size) {
    static std::array<std::uint16_t, roles << 8U> meanings;
    for (unsigned i = 0; i < meanings.size(); ++i) {
        meanings[i] = (text[2 * i] - first_character) * singles + (text[2 * i + 1] - first_character);
    }
    unsigned role = opcode_role;
    for (const std::uint8_t* end = bytes + size; bytes != end; ++bytes) {
        std::uint32_t& place = places[role < opcode_role ? role : opcode_role];
        unsigned rank = text[place++] - first_character;
        if (rank >= singles) {
            rank = (rank - singles + 1) * singles + (text[place++] - first_character);
        }
        const unsigned meaning = meanings[role << 8U | rank];
        *bytes = meaning;
        role = meaning >> 8U;
    }
}

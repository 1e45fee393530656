// A module of its own, which turns the text of scripts/pack.ts back into the engine. A page's JavaScript is not yet
// optimised when this runs, and would take ten times as long. Neither loop has a branch that depends on the text.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

namespace {

constexpr unsigned first_character = '#';
constexpr unsigned singles = 88;
constexpr unsigned phrase_count = 296;
constexpr unsigned role_count = 26;
constexpr unsigned text_count = 11;
constexpr unsigned section_count = 4;
constexpr unsigned table_size = 128;

// A tilde stands for a backslash.
unsigned character_of(unsigned code) { return first_character + code == '\\' ? '~' : first_character + code; }
unsigned code_of(unsigned character) { return (character == '~' ? '\\' : character) - first_character; }

unsigned take_number(const std::uint8_t*& text) {
    const unsigned code = code_of(text[0]);
    const unsigned is_pair = code >= singles ? 1 : 0;
    const unsigned number = code + is_pair * ((code - singles + 1) * singles + code_of(text[1]) - code);
    text += 1 + is_pair;
    return number;
}

struct Phrase {
    std::array<std::uint8_t, 12> bytes;
    std::uint32_t length;
};

// Of one role that a byte can have.
struct Rules {
    std::array<std::uint8_t, 256> role_after;  // By the byte itself.
    std::array<std::uint8_t, 256> text;        // That holds it, by the next byte of the first text.
};

using Places = std::array<const std::uint8_t*, text_count>;

}  // namespace

// Spells out the `size` bytes of one text, and may write a little past them. It takes a character at a time, so that no
// read waits for the last: the first of a pair is an empty phrase, and chooses the table for the second.
extern "C" __attribute__((used, export_name("expand"))) void expand(const std::uint8_t* text, std::uint8_t* bytes,
                                                                    std::uint32_t size) {
    static std::array<Phrase, 4 * table_size> phrases;
    static std::array<std::uint16_t, table_size> table_after;
    for (unsigned rank = 0; rank < phrase_count; ++rank) {
        const unsigned table = rank / singles;
        table_after[first_character + singles - 1 + table] = table * table_size;
        Phrase& phrase = phrases[table * table_size + character_of(rank % singles)];
        phrase.length = take_number(text);
        std::generate_n(phrase.bytes.begin(), phrase.length, [&] { return take_number(text); });
    }
    unsigned table = 0;
    for (const std::uint8_t* const end = bytes + size; bytes < end;) {
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const unsigned character = *text++;
            const Phrase& phrase = phrases[std::exchange(table, table_after[character]) + character];
            std::memcpy(bytes, &phrase, sizeof phrase);
            bytes += phrase.length;
        }
    }
}

// Each byte's role follows from the last, so it works on several sections of `length` bytes at once. `starts` has where
// each section's bytes of each text start.
extern "C" __attribute__((used, export_name("interleave"))) void interleave(const Rules* roles, const Places* starts,
                                                                            std::uint8_t* bytes, std::uint32_t length) {
    // At fixed addresses, these leave a host's first compiler registers for the rest.
    static std::array<Rules, role_count> rules;
    static std::array<Places, section_count> next;
    std::copy_n(roles, role_count, rules.begin());
    std::copy_n(starts, section_count, next.begin());
    std::array<unsigned, section_count> role{};
    for (const std::uint8_t* const end = bytes + length; bytes != end; ++bytes) {
#pragma unroll
        for (unsigned section = 0; section < section_count; ++section) {
            const std::uint8_t byte = *next[section][rules[role[section]].text[*next[section][0]]]++;
            bytes[section * length] = byte;
            role[section] = rules[role[section]].role_after[byte];
        }
    }
}

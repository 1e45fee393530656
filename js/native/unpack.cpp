// A module of its own, which turns the text of scripts/pack.ts back into the engine. A page's JavaScript is not yet
// optimised when this runs, and would take ten times as long.
#include <array>
#include <cstdint>

namespace {

constexpr unsigned first_character = '#';
constexpr unsigned singles = 88;
constexpr unsigned phrase_count = 4 * singles;
constexpr unsigned opcode_role = 4;

// The bytes of one role.
class Stream {
  public:
    // Decodes the dictionary where it lies, since no byte takes less than a character.
    void open(std::uint8_t* text) {
        text_ = text;
        for (unsigned rank = 0; rank < phrase_count; ++rank) {
            starts_[rank] = text;
            for (unsigned left = number(); left > 0; --left) {
                *text++ = number();
            }
        }
        starts_[phrase_count] = text;
    }

    std::uint8_t byte() {
        if (next_ == end_) {
            const unsigned rank = number();
            next_ = starts_[rank];
            end_ = starts_[rank + 1];
        }
        return *next_++;
    }

  private:
    unsigned number() {
        const unsigned code = *text_++ - first_character;
        return code < singles ? code : (code - singles + 1) * singles + (*text_++ - first_character);
    }

    const std::uint8_t* text_;
    const std::uint8_t* next_;
    const std::uint8_t* end_;
    std::array<const std::uint8_t*, phrase_count + 1> starts_;
};

}  // namespace

// `text` starts with the role that follows each role and byte. `places` has where each role's characters start in it.
extern "C" __attribute__((used, export_name("unpack"))) void unpack(std::uint8_t* text, const std::uint32_t* places,
                                                                    std::uint8_t* bytes, std::uint32_t size) {
    static std::array<Stream, opcode_role + 1> streams;
    for (Stream& stream : streams) {
        stream.open(text + *places++);
    }
    unsigned role = opcode_role;
    for (const std::uint8_t* end = bytes + size; bytes != end; ++bytes) {
        *bytes = streams[role < opcode_role ? role : opcode_role].byte();
        role = text[role << 8U | *bytes] - first_character;
    }
}

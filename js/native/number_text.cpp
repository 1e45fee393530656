// Takes the place of the engine's own, so that pages need not download printf.
#include "base/number_text.hpp"

// One character of the number as JavaScript writes it, or 0 past its end.
extern "C" __attribute__((import_module("carom"), import_name("spell"))) char carom_spell(double number, int digits,
                                                                                          int place);

std::string carom::detail::to_text(double number, int digits) {
    std::string text;
    while (const char next = carom_spell(number, digits, static_cast<int>(text.size()))) {
        text += next;
    }
    return text;
}

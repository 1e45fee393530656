// How a verb describes itself to the command line. Only main.cpp sees the parser.
#pragma once

#include <carom/error.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace carom::app {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;    // The input was good, but the work could not be done.
inline constexpr int exit_bad_input = 2;  // A file or an argument is at fault.

struct Range {
    double min = 0;
    double max = 0;
};

struct Option {
    // "SCENE" is a positional argument. "--steps" and "-o,--output" are options.
    std::string names{};
    // A bool is a flag, and a vector takes one value each time that its option is given.
    // What the target holds beforehand is the default.
    std::variant<bool*, int*, double*, std::string*, std::vector<std::string>*, std::optional<int>*> target{};
    std::string help{};
    std::string value_name{};  // As in "--steps N".
    bool required = false;
    std::optional<Range> range{};
    std::vector<std::string> choices{};
};

struct Verb {
    std::string name{};
    std::string summary{};
    std::vector<Option> options{};
    std::string footer{};  // Ends the verb's help: an example or two.
    // Called once the targets are filled in, and returns the exit status. It keeps the targets alive, usually by
    // capturing a shared pointer to them.
    std::function<int()> run{};
};

// To standard output. A failure to write is reported once, when the verb returns.
void print(std::string_view text);

// Print to standard error, after the program's name. `fail` returns the status that it is given.
int fail(std::string_view message, int status = exit_bad_input);
int fail(const Error& error, int status = exit_bad_input);
void warn(std::string_view message);

Verb run_verb();
Verb demo_verb();
Verb explain_verb();
Verb check_verb();
Verb info_verb();

// These are in a build only if their folder called carom_add_verb.
Verb render_verb();
Verb view_verb();
Verb import_verb();

}  // namespace carom::app

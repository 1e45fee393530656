// The command line: turns the verbs' descriptions into a parser, and runs the one that was asked for.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <carom/info.hpp>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <new>

#include "scene/numbers.hpp"
#include "scene/text.hpp"
#include "verb.hpp"

namespace carom::app {
namespace {

std::vector<Verb> all_verbs() {
    std::vector<Verb> verbs{demo_verb(), run_verb()};
#ifdef CAROM_HAS_VIEW
    verbs.push_back(view_verb());
#endif
#ifdef CAROM_HAS_RENDER
    verbs.push_back(render_verb());
#endif
    verbs.push_back(explain_verb());
    verbs.push_back(check_verb());
#ifdef CAROM_HAS_IMPORT
    verbs.push_back(import_verb());
#endif
    verbs.push_back(info_verb());
    return verbs;
}

std::string number_text(double number) {
    std::array<char, 32> buffer{};
    static_cast<void>(std::snprintf(buffer.data(), buffer.size(), "%.10g", number));
    return buffer.data();
}

[[noreturn]] void refuse(const Option& option, const std::string& text, std::string wanted) {
    if (option.range) {
        wanted += " from " + number_text(option.range->min) + " to " + number_text(option.range->max);
    }
    throw CLI::ValidationError(option.names, "expected " + wanted + ", found " + scene_file::in_quotes(text));
}

bool in_range(const Option& option, double number) {
    return !option.range || (number >= option.range->min && number <= option.range->max);
}

// The parser's own conversions would take "010" for eight, and "nan" for a number.
void assign(const Option& option, const std::string& text, int& target) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), target);
    if (error != std::errc{} || end != text.data() + text.size() || !in_range(option, target)) {
        refuse(option, text, "a whole number");
    }
}

void assign(const Option& option, const std::string& text, std::optional<int>& target) {
    assign(option, text, target.emplace());
}

void assign(const Option& option, const std::string& text, double& target) {
    const std::optional<double> number = scene_file::to_double(text);
    if (!number || !in_range(option, *number)) {
        refuse(option, text, "a number");
    }
    target = *number;
}

void assign(const Option& option, const std::string& text, std::string& target) {
    if (!option.choices.empty() && std::ranges::find(option.choices, text) == option.choices.end()) {
        const std::vector<std::string_view> choices(option.choices.begin(), option.choices.end());
        refuse(option, text, scene_file::listed(choices, "or"));
    }
    if (text.empty()) {
        refuse(option, text, "a value");
    }
    target = text;
}

void assign(const Option& option, const std::string& text, std::vector<std::string>& target) {
    assign(option, text, target.emplace_back());
}

std::string value_name(const Option& option) {
    std::string choices;
    for (const std::string& choice : option.choices) {
        choices += (choices.empty() ? "" : "|") + choice;
    }
    return option.value_name.empty() ? choices : option.value_name;
}

void add_option(CLI::App& parser, const Option& option, bool* target) {
    parser.add_flag_callback(
        option.names, [target] { *target = true; }, option.help);
}

template <class Target>
void add_option(CLI::App& parser, const Option& option, Target* target) {
    const auto take = [&option, target](const CLI::results_t& texts) {
        for (const std::string& text : texts) {
            assign(option, text, *target);
        }
        return true;
    };
    constexpr bool repeats = std::is_same_v<Target, std::vector<std::string>>;
    parser.add_option(option.names, CLI::callback_t(take), option.help)
        ->type_name(value_name(option))
        ->required(option.required)
        ->multi_option_policy(repeats ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::TakeLast);
}

int refuse_verb(const std::string& word, const std::vector<Verb>& verbs) {
    scene_file::Nearest nearest(word);
    for (const Verb& verb : verbs) {
        nearest.consider(verb.name);
    }
    return fail("there is no verb " + scene_file::in_quotes(word) +
                (nearest.is_close() ? nearest.suggestion() : "; `carom --help` lists them"));
}

int dispatch(int count, char** words) {
    const std::vector<Verb> verbs = all_verbs();
    CLI::App parser("carom, a deterministic 2D rigid-body physics engine", "carom");
    parser.set_version_flag("--version", "carom " + std::string(version()), "Print the version and exit");
    parser.require_subcommand(0, 1);
    parser.footer("Start with `carom demo wrecking-ball`. Each verb has its own --help.");
    for (const Verb& verb : verbs) {
        CLI::App& verb_parser = *parser.add_subcommand(verb.name, verb.summary)->footer(verb.footer);
        for (const Option& option : verb.options) {
            std::visit([&](auto* target) { add_option(verb_parser, option, target); }, option.target);
        }
    }
    if (count < 2 || words[1] == std::string_view("help")) {
        print(parser.help());
        return exit_success;
    }
    const auto verb = std::ranges::find(verbs, words[1], &Verb::name);
    if (verb == verbs.end() && words[1][0] != '-') {
        return refuse_verb(words[1], verbs);
    }
    try {
        parser.parse(count, words);
    } catch (const CLI::Success& request) {
        return parser.exit(request);
    } catch (const CLI::ParseError& error) {
        const std::string command = verb == verbs.end() ? "carom" : "carom " + verb->name;
        return fail(std::string(error.what()) + "; see `" + command + " --help`");
    }
    return verb == verbs.end() ? fail("the verb comes first; `carom --help` lists them") : verb->run();
}

}  // namespace
}  // namespace carom::app

int main(int count, char** words) {
    using namespace carom::app;
#ifdef SIGXFSZ
    // A write beyond the limit on a file's size then fails like any other, with a message.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
    try {
        const int status = dispatch(count, words);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            return fail("cannot write to standard output", exit_failure);
        }
        return status;
    } catch (const std::bad_alloc&) {
        return fail("out of memory", exit_failure);
    } catch (const std::exception& error) {
        return fail(error.what(), exit_failure);
    }
}

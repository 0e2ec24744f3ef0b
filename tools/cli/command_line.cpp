#include "tools/cli/command_line.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>

#include <CLI/CLI.hpp>
#include <boost/system/system_error.hpp>
#include <fmt/format.h>

#include "shared/core/error.hpp"
#include "shared/core/number_within.hpp"
#include "shared/core/text.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/settings.hpp"

namespace sortie {
namespace {

template <class Number>
Number parse_number(const std::string& name, std::string_view text, Number min, Number max) {
    if (const auto value = number_within(text, min, max)) return *value;
    throw InputError{"{} must be a {}number from {} to {}, not '{}'",
                     name,
                     std::is_integral_v<Number> ? "whole " : "",
                     min,
                     max,
                     text};
}

template <class Number, class Variable>
CLI::Option* add_number(CLI::App& app, const std::string& name, Variable& value, Number min,
                        Number max, const std::string& help) {
    const auto parse = [=, &value](const CLI::results_t& given) {
        value = parse_number(name, given.at(0), min, max);
        return true;
    };
    return app.add_option(name, CLI::callback_t{parse}, help)
        ->type_name(std::is_integral_v<Number> ? "N" : "X");
}

/// The innermost command that the arguments named, and how it was called.
std::pair<const CLI::App*, std::string> command_reached(const CLI::App& root) {
    const CLI::App* app = &root;
    std::string path = root.get_name();
    while (!app->get_subcommands().empty()) {
        app = app->get_subcommands().front();
        path += " " + app->get_name();
    }
    return {app, path};
}

[[noreturn]] void refuse_usage(const CLI::App& root, const CLI::ParseError& error) {
    const auto [app, path] = command_reached(root);
    // A misspelt flag or command is the cause of whatever the parser then finds missing.
    const std::vector<std::string> unknown = root.remaining(true);
    const std::string cause =
        unknown.empty() ? error.what() : fmt::format("unexpected argument '{}'", unknown.front());
    throw InputError{"{}; see '{} --help'", cause, path};
}

/// An exception that leaves another thread ends the program with the same words and code.
[[noreturn]] void exit_on_uncaught_exception() {
    try {
        if (const std::exception_ptr error = std::current_exception())
            std::rethrow_exception(error);
    } catch (const std::exception& error) {
        std::_Exit(static_cast<int>(report_failure(error, false)));
    }
    std::abort();
}

}  // namespace

Exit report_failure(const std::exception& error, bool as_json) {
    if (dynamic_cast<const InputError*>(&error) || dynamic_cast<const std::system_error*>(&error) ||
        dynamic_cast<const boost::system::system_error*>(&error)) {
        print_error(error.what(), as_json);
        return Exit::bad_input;
    }
    const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    print_error(out_of_memory ? "out of memory"
                              : fmt::format("internal error, which is a fault in Sortie and not "
                                            "in your input: {}",
                                            printable(error.what())),
                as_json);
    return Exit::internal_error;
}

struct CommandLine::Shared {
    std::function<Exit()> action;
    CLI::Option* last_option = nullptr;
    std::set<const CLI::App*> with_settings;
    std::map<const CLI::Option*, Settings::IsPath> paths;
    std::string settings_file;

    void apply_settings(CLI::App& command) const {
        const std::vector<CLI::Option*> options =
            command.get_options([](const CLI::Option* option) {
                return !option->check_lname("help") && !option->check_lname("config");
            });
        std::vector<std::string> flags(options.size());
        std::ranges::transform(options, flags.begin(),
                               [](const CLI::Option* option) { return option->get_single_name(); });
        const char* variable = std::getenv("SORTIE_CONFIG");
        const Settings settings{settings_file.empty() && variable ? variable : settings_file,
                                flags};

        for (CLI::Option* option : options) {
            const auto given =
                settings.find(option->get_single_name(),
                              {.list = option->get_items_expected_max() > 1,
                               .text = option->get_type_name().starts_with("TEXT"),
                               .is_path = paths.contains(option) ? paths.at(option) : nullptr});
            if (!given || given->values.empty() || option->count() > 0) continue;
            try {
                option->clear();
                option->add_result(given->values);
                option->run_callback();
            } catch (const std::exception& error) {
                throw InputError{"{}: {}", given->source, error.what()};
            }
        }
    }
};

Exit CommandLine::run(int argc, const char* const* argv,
                      const std::function<void(CommandLine)>& declare) {
    std::set_terminate(exit_on_uncaught_exception);
    CLI::App root{"A headless, deterministic combat simulation server.", "sortie"};
    root.footer("Example:\n  sortie demo");
    root.set_version_flag("--version", "sortie " SORTIE_VERSION);
    root.require_subcommand(1);
    Shared shared;
    declare({root, shared});
    try {
        try {
            root.parse(argc, argv);
        } catch (const CLI::Success& help) {
            root.exit(help);
            return Exit::success;
        } catch (const CLI::ParseError& error) {
            refuse_usage(root, error);
        }
        for (CLI::App* command : root.get_subcommands()) {
            if (shared.with_settings.contains(command)) shared.apply_settings(*command);
        }
        return shared.action();
    } catch (const std::exception& error) {
        const bool json = std::find(argv, argv + argc, std::string_view{"--json"}) != argv + argc;
        return report_failure(error, json);
    }
}

CommandLine CommandLine::group(const std::string& name, const std::string& summary) {
    CLI::App* group = app_->add_subcommand(name, summary)->require_subcommand(1);
    group->footer("");
    return {*group, *shared_};
}

CommandLine CommandLine::command(const std::string& name, const std::string& summary,
                                 const std::string& example, std::function<Exit()> action) {
    CLI::App* command = app_->add_subcommand(name, summary)->require_subcommand(0, 0);
    command->footer("Example:\n  " + example);
    if (app_->get_footer().empty()) app_->footer(command->get_footer());
    command->callback([shared = shared_, action = std::move(action)] { shared->action = action; });
    return {*command, *shared_};
}

CommandLine& CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
    shared_->last_option = app_->add_flag(name, value, help);
    return *this;
}

CommandLine& CommandLine::text(const std::string& name, std::string& value,
                               const std::string& help) {
    // An unset shell variable must not pass for "no password" or "no key".
    const auto not_empty = [](const std::string& given) -> std::string {
        return given.empty() ? "it is empty; give a value, or leave it out" : "";
    };
    shared_->last_option =
        app_->add_option(name, value, help)->capture_default_str()->check(not_empty);
    return *this;
}

CommandLine& CommandLine::texts(const std::string& name, std::vector<std::string>& values,
                                const std::string& help) {
    shared_->last_option = app_->add_option(name, values, help);
    if (name.starts_with('-')) shared_->last_option->allow_extra_args(false);
    return *this;
}

CommandLine& CommandLine::choice(const std::string& name, std::string& value,
                                 const std::vector<std::string>& choices, const std::string& help) {
    text(name, value, help);
    shared_->last_option->transform(CLI::IsMember(choices, CLI::ignore_case));
    return *this;
}

template <class Number>
CommandLine& CommandLine::number(const std::string& name, Number& value,
                                 std::type_identity_t<Number> min, std::type_identity_t<Number> max,
                                 const std::string& help) {
    shared_->last_option =
        add_number(*app_, name, value, min, max, help)->default_str(fmt::to_string(value));
    return *this;
}

template <class Number>
CommandLine& CommandLine::number(const std::string& name, std::optional<Number>& value,
                                 std::type_identity_t<Number> min, std::type_identity_t<Number> max,
                                 const std::string& help) {
    shared_->last_option = add_number(*app_, name, value, min, max, help);
    return *this;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define SORTIE_NUMBER_FLAGS(T)                                                                   \
    template CommandLine& CommandLine::number(const std::string&, T&, T, T, const std::string&); \
    template CommandLine& CommandLine::number(const std::string&, std::optional<T>&, T, T,       \
                                              const std::string&)
// NOLINTEND(bugprone-macro-parentheses)
SORTIE_NUMBER_FLAGS(int);
SORTIE_NUMBER_FLAGS(std::int64_t);
SORTIE_NUMBER_FLAGS(std::uint64_t);
SORTIE_NUMBER_FLAGS(float);
SORTIE_NUMBER_FLAGS(double);

CommandLine& CommandLine::json(bool& value) {
    return flag("--json", value, "Print the result as JSON");
}

CommandLine& CommandLine::settings() {
    shared_->with_settings.insert(app_);
    return text(
        "--config", shared_->settings_file,
        "A TOML file with a key for any flag; SORTIE_* variables outrank it, and flags those");
}

CommandLine& CommandLine::path(bool (*unless)(std::string_view)) {
    shared_->paths[shared_->last_option] = [unless](std::string_view value) {
        return unless == nullptr || !unless(value);
    };
    return *this;
}

CommandLine& CommandLine::required() {
    shared_->last_option->required()->default_str("");
    return *this;
}

}  // namespace sortie

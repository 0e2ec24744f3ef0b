#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
}

namespace sortie {

enum class Exit : std::uint8_t {
    success = 0,
    check_failed = 1,
    bad_input = 2,
    truncated = 3,
    incompatible = 4,
    inconclusive = 5,
    internal_error = 70,  ///< This is EX_SOFTWARE of sysexits.h.
};

/// Prints the exception. Bad input, or a refusal by the operating system, gives Exit::bad_input.
/// Anything else is a fault in Sortie, and gives Exit::internal_error.
Exit report_failure(const std::exception& error, bool as_json);

/// One command and its flags. It keeps CLI11's heavy header in a single source file.
///
/// A name such as "--seed" or "-o,--output" declares a flag; one such as "FILE", a positional
/// argument. The variable's value at the time is the default, and it must outlive the parse.
class CommandLine {
public:
    /// Declares the commands with `declare`, then runs the one that the arguments name.
    /// An exception from it is printed, and becomes the exit code that `report_failure` gives.
    static Exit run(int argc, const char* const* argv,
                    const std::function<void(CommandLine)>& declare);

    /// A command that only holds further commands.
    CommandLine group(const std::string& name, const std::string& summary);
    CommandLine command(const std::string& name, const std::string& summary,
                        const std::string& example, std::function<Exit()> action);

    CommandLine& flag(const std::string& name, bool& value, const std::string& help);
    CommandLine& text(const std::string& name, std::string& value, const std::string& help);
    CommandLine& texts(const std::string& name, std::vector<std::string>& values,
                       const std::string& help);
    CommandLine& choice(const std::string& name, std::string& value,
                        const std::vector<std::string>& choices, const std::string& help);

    /// For int, std::int64_t, std::uint64_t, float and double. Only plain decimal is accepted.
    template <class Number>
    CommandLine& number(const std::string& name, Number& value, std::type_identity_t<Number> min,
                        std::type_identity_t<Number> max, const std::string& help);
    template <class Number>
    CommandLine& number(const std::string& name, std::optional<Number>& value,
                        std::type_identity_t<Number> min, std::type_identity_t<Number> max,
                        const std::string& help);

    /// Adds --json. When it is given, an error also goes to stdout, as {"error": "..."}.
    CommandLine& json(bool& value);

    /// Adds --config. A flag such as --http-port that is not given is then taken from the variable
    /// SORTIE_HTTP_PORT, or else from the key http_port of that TOML file. Call it last.
    CommandLine& settings();

    /// In a settings file, the flag declared last is a path from that file's folder, except for a
    /// value of which `unless` is true.
    CommandLine& path(bool (*unless)(std::string_view) = nullptr);

    /// Makes the flag declared last a required one.
    CommandLine& required();

private:
    struct Shared;

    CommandLine(CLI::App& app, Shared& shared) : app_(&app), shared_(&shared) {}

    CLI::App* app_;
    Shared* shared_;
};

}  // namespace sortie

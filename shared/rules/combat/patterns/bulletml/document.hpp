#pragma once

#include <optional>
#include <string>

#include "shared/core/bytes.hpp"
#include "shared/rules/combat/patterns/bulletml/expression.hpp"

namespace sortie::bulletml {

inline constexpr std::size_t max_file_bytes = 1U << 20U;
inline constexpr int max_element_depth = 64;
inline constexpr std::size_t max_params = 9;
inline constexpr std::size_t max_top_actions = 64;

enum class Mode : std::uint8_t { aim, absolute, relative, sequence };

/// A direction, a speed or one axis of an acceleration.
struct Amount {
    Mode mode = Mode::absolute;
    Expression value;
};

/// An action, a fire or a bullet, by its index. One written in place shares its caller's
/// parameters, and one named by a reference has its own.
struct Call {
    std::uint32_t index = 0;
    bool is_reference = false;
    std::vector<Expression> params;
};

enum class Verb : std::uint8_t {
    action,
    repeat,
    fire,
    change_direction,
    change_speed,
    accel,
    wait,
    vanish
};

struct Statement {
    Verb verb = Verb::vanish;
    Call call;
    Expression count;  ///< The times, the term or the frames to wait.
    Amount amount;     ///< Of a change of direction or speed.
    std::optional<Amount> horizontal;
    std::optional<Amount> vertical;
};

/// What a fire and a bullet may each say of how the bullet sets out.
struct Heading {
    std::optional<Amount> direction;
    std::optional<Amount> speed;
};

struct FireElement {
    Heading heading;
    Call bullet;
};

struct BulletElement {
    Heading heading;
    std::vector<Call> actions;
};

/// A BulletML document, with its references resolved.
struct Document {
    bool horizontal = false;
    std::vector<std::vector<Statement>> actions;
    std::vector<FireElement> fires;
    std::vector<BulletElement> bullets;
    std::vector<std::uint32_t> top_actions;
};

/// It reads these bytes and nothing else: a DOCTYPE is skipped, and its entities are not expanded.
/// Throws an InputError that names the file and the line.
Document parse_script(const std::string& file, ByteView contents);

}  // namespace sortie::bulletml

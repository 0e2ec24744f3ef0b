#pragma once

#include "shared/client/controls.hpp"
#include "shared/content/pack.hpp"
#include "sim/match.hpp"

namespace sortie::viewer {

/// A real match on a bare floor, in which one definition is tried against a target that cannot die.
class FiringRange {
public:
    static constexpr float half_width = 30;
    static constexpr Vec3 first_target{0, 0, 7};

    /// `name` is that of a pattern, salvo, path or enemy, and may begin with its table, as in
    /// "wave.fan". Throws InputError.
    FiringRange(Pack pack, const std::string& name, Vec3 target);

    /// Gives the subject's table and name, as in "wave.fan".
    const std::string& subject() const { return subject_; }
    /// Says which projectile the turret fires, if there is a turret.
    const std::string& note() const { return note_; }
    /// Gives the last error of the pack's scripts, if they have had one.
    const std::string& script_error() const { return script_error_; }
    const Match& match() const { return match_; }
    std::shared_ptr<const Content> content() const;
    static const BakedLevel& floor();

    void step(Vec3 target_move);
    Vec3 target_position() const;
    void put_target(Vec3 position);

private:
    /// Adds the target to the pack, and a turret if one is needed.
    Match begin(Pack pack, const std::string& name);
    void play(const Command& command);
    void spawn_subject();

    std::string subject_;
    std::string agent_;
    std::string note_;
    std::string script_error_;
    Match match_;
    EntityId target_;
};

}  // namespace sortie::viewer

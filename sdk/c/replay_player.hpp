#pragma once

#include "sdk/c/frame.hpp"
#include "sim/game_view.hpp"
#include "sim/replay/replay_reader.hpp"

namespace sortie::c_api {

/// Steps a replay's match, and shows it as a client would. Everything throws InputError.
class ReplayPlayer final : public Source {
public:
    static constexpr float most_speed = 16;
    /// A longer gap between two updates counts as this long.
    static constexpr Time longest_frame = std::chrono::milliseconds{250};

    explicit ReplayPlayer(std::unique_ptr<std::istream> stream);

    void update(const Controls& controls, Frame& frame) override;

    void seek(double seconds);
    void set_speed(float speed);
    void follow(std::int32_t seat);

private:
    /// What is blended between two ticks.
    struct Pose {
        std::vector<SeenAgent> agents;
        std::vector<SeenProjectile> projectiles;
    };

    void move_to(double tick, bool with_events);
    void take_scene();
    Pose take_pose();
    void note_events();
    void note_impacts();
    void refresh_game();
    Scene scene() const;

    std::unique_ptr<std::istream> stream_;
    ReplayReader reader_;
    Match match_;

    double shown_ = 0;  // This is at most one tick before the match's.
    std::optional<double> sought_;
    float speed_ = 1;
    std::optional<Time> last_update_;
    std::uint8_t seat_ = no_seat;

    std::uint32_t round_ = 0;
    std::uint32_t scene_ = 0;
    std::shared_ptr<const Content> content_;
    std::shared_ptr<const ClientLevel> level_;
    Digest level_digest_{};
    View view_;
    Pose before_;
    Pose after_;
    MatchStatus briefing_;
    OwnState self_;
    GameEntries entries_;
    RecordKey viewer_ = 0;
    GameView game_;
    EventLog log_;
};

}  // namespace sortie::c_api

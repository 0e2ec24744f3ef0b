#include "tools/viewer/host/preview_show.hpp"

#include "loaders/game/pack_folder.hpp"
#include "shared/core/error.hpp"
#include "shared/net/transport/udp_socket.hpp"
#include "tools/viewer/host/page_controls.hpp"
#include "tools/viewer/host/scene.hpp"

namespace sortie::viewer {

PreviewShow::PreviewShow(std::filesystem::path folder, std::string name)
    : folder_(std::move(folder)),
      name_(std::move(name)),
      good_(std::make_unique<Version>(folder_.empty() ? built_in_pack() : read_pack_folder(folder_),
                                      name_, FiringRange::first_target)),
      last_read_(good_->pack) {}

void PreviewShow::advance() {
    if (folder_.empty() || monotonic_time() < next_read_) return;
    try {
        // Contents are compared, since editors save in many ways and clocks are coarse.
        const std::optional<Pack> before = std::exchange(last_read_, std::nullopt);
        const Pack& pack = last_read_.emplace(read_pack_folder(folder_));
        if (before != pack) {
            good_ = std::make_unique<Version>(pack, name_, good_->range.target_position());
            ++versions_;
            fault_.clear();
        }
    } catch (const InputError& error) {
        fault_ = error.what();
    }
    next_read_ = monotonic_time() + between_reads;
}

void PreviewShow::answer(const Json& request, Reply& reply) {
    if (request.value("restart", false))
        good_ = std::make_unique<Version>(good_->pack, name_, good_->range.target_position());
    FiringRange& range = good_->range;
    if (request.contains("target")) {
        const auto along = [&](const char* axis) {
            return static_cast<float>(number_in(request["target"], axis, -FiringRange::half_width,
                                                FiringRange::half_width));
        };
        range.put_target({along("x"), 0, along("z")});
    }

    const Match& match = range.match();
    const Vec3 move = controls_in(request).move;
    const auto ticks = static_cast<int>(number_in(request, "ticks", 0, most_ticks_in_a_frame));
    News news;
    for (int tick = 0; tick < ticks; ++tick) {
        range.step(move);
        news.add(match);
    }

    if (lacks_scene(request, versions_))
        tell_scene(reply, versions_, FiringRange::floor(), &match.content());
    good_->teller.tell(reply, match, news.take());
    good_->insight.tell(reply, request, match);
    reply["preview"] = {{"subject", range.subject()},
                        {"note", range.note()},
                        {"script_error", range.script_error()},
                        {"folder", folder_.string()},
                        {"version", versions_},
                        {"tick_rate", match.content().match.tick_rate.value}};
    if (!fault_.empty()) reply["error"] = "The last good version is still running.\n" + fault_;
}

}  // namespace sortie::viewer

#pragma once

#include <filesystem>

#include "shared/net/transport/datagram.hpp"
#include "tools/viewer/host/firing_range.hpp"
#include "tools/viewer/host/frames.hpp"
#include "tools/viewer/host/insight.hpp"

namespace sortie::viewer {

/// A firing range that is built anew whenever the pack's files change and are sound.
class PreviewShow : public Show {
public:
    static constexpr Time between_reads = std::chrono::milliseconds{250};
    static constexpr int most_ticks_in_a_frame = 30;

    /// An empty `folder` is the built-in game. Throws InputError.
    PreviewShow(std::filesystem::path folder, std::string name);

    const char* use() const override { return "preview"; }
    void advance() override;
    void answer(const Json& request, Reply& reply) override;

private:
    struct Version {
        Version(Pack files, const std::string& name, Vec3 target)
            : pack(std::move(files)), range(pack, name, target) {}

        Pack pack;
        FiringRange range;
        FrameTeller teller{range.content()};
        Insight insight{range.content()};
    };

    std::filesystem::path folder_;
    std::string name_;
    std::unique_ptr<Version> good_;
    int versions_ = 1;
    std::optional<Pack> last_read_;
    Time next_read_{};
    std::string fault_;
};

}  // namespace sortie::viewer

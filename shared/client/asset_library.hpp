#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "shared/client/asset_cache.hpp"
#include "shared/level/collision.hpp"
#include "shared/level/ladders.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

struct ClientLevel {
    explicit ClientLevel(BakedLevel level)
        : baked(std::move(level)),
          collision(baked.collision, fixtures_of(baked.markers)),
          ladders(ladders_of(baked.markers, collision)),
          pads(jump_pads_of(baked.markers)),
          kill_zones(kill_zones_of(baked.markers)) {}

    BakedLevel baked;
    Collision collision;
    std::vector<Ladder> ladders;
    std::vector<JumpPad> pads;
    std::vector<Zone> kill_zones;
};

/// A large level takes seconds to open. In the background that holds up no update, but then a run
/// on a virtual clock would not repeat.
enum class Loading : std::uint8_t { in_background, at_once };

enum class AssetState : std::uint8_t { missing, loading, ready };

/// The packs and levels that a program has, by digest. A client downloads only what is not here,
/// and adds it. Clients on any threads may share a library. It keeps the last few of each kind
/// open. Its destructor waits for whatever is loading.
class AssetLibrary {
public:
    static constexpr std::size_t capacity = 8;

    AssetLibrary() = default;
    /// It also looks in the cache, and keeps its downloads there.
    explicit AssetLibrary(AssetCache cache) : cache_(std::move(cache)) {}

    // These throw InputError.
    void add_pack(const Bytes& encoded_pack);
    void add_level(const Bytes& baked_level);

    // These give null if the library lacks the asset.
    std::shared_ptr<const Content> pack(const Digest& digest) const;
    std::shared_ptr<const ClientLevel> level(const Digest& digest) const;

    /// Begins to open an asset that the game has. No client downloads one of its kind meanwhile.
    void give(AssetKind kind, Bytes bytes, Loading loading = Loading::in_background);
    /// Begins to check a download against its digest, and to open it.
    void take_download(AssetKind kind, const Digest& digest, std::vector<Bytes> pieces,
                       Loading loading);
    /// Begins to open it if it is only in the cache. Throws InputError, once, for a gift or a
    /// download that turned out to be at fault.
    AssetState request(AssetKind kind, const Digest& digest, Loading loading);

private:
    struct Job;

    void collect_finished();
    AssetState state_of(AssetKind kind, const Digest& digest) const;

    // It is on the heap so that a library can still be copied.
    std::shared_ptr<std::recursive_mutex> mutex_ = std::make_shared<std::recursive_mutex>();
    std::optional<AssetCache> cache_;
    std::optional<Digest> damaged_in_cache_;
    std::vector<std::shared_ptr<Job>> jobs_;
    std::deque<std::pair<Digest, std::shared_ptr<const Content>>> packs_;
    std::deque<std::pair<Digest, std::shared_ptr<const ClientLevel>>> levels_;
};

/// An empty path gives a library with no cache. Throws InputError.
std::shared_ptr<AssetLibrary> library_with_cache(const std::filesystem::path& folder);

}  // namespace sortie

#include "shared/client/asset_library.hpp"

#include <future>

#include "shared/core/error.hpp"

namespace sortie {
namespace {

template <class Shelf>
auto find_on(const Shelf& shelf, const Digest& digest) {
    const auto found = std::ranges::find(shelf, digest, &Shelf::value_type::first);
    return found == shelf.end() ? nullptr : found->second;
}

template <class Shelf, class Asset>
void put_on(Shelf& shelf, const Digest& digest, std::shared_ptr<const Asset> asset) {
    if (!asset || find_on(shelf, digest)) return;
    shelf.emplace_back(digest, std::move(asset));
    if (shelf.size() > AssetLibrary::capacity) shelf.pop_front();
}

/// It has one of the two, or neither if the cache's file could not be used.
struct OpenAsset {
    Digest digest{};
    std::shared_ptr<const Content> pack;
    std::shared_ptr<const ClientLevel> level;
};

OpenAsset open_asset(AssetKind kind, const Digest& digest, const Bytes& bytes) {
    if (kind == AssetKind::pack)
        return {.digest = digest,
                .pack = std::make_shared<Content>(read_content(decode_pack(bytes)))};
    return {.digest = digest, .level = std::make_shared<ClientLevel>(decode_level(bytes))};
}

std::future<OpenAsset> start(Loading loading, std::function<OpenAsset()> work) {
    return std::async(loading == Loading::at_once ? std::launch::deferred : std::launch::async,
                      std::move(work));
}

}  // namespace

struct AssetLibrary::Job {
    AssetKind kind = AssetKind::pack;
    std::optional<Digest> digest;  ///< That of a gift is not known until it is open.
    std::future<OpenAsset> result;
};

void AssetLibrary::add_pack(const Bytes& encoded_pack) {
    const std::scoped_lock lock{*mutex_};
    if (const Digest digest = digest_of({encoded_pack}); !pack(digest))
        put_on(packs_, digest, open_asset(AssetKind::pack, digest, encoded_pack).pack);
}

void AssetLibrary::add_level(const Bytes& baked_level) {
    const std::scoped_lock lock{*mutex_};
    if (const Digest digest = digest_of({baked_level}); !level(digest))
        put_on(levels_, digest, open_asset(AssetKind::level, digest, baked_level).level);
}

std::shared_ptr<const Content> AssetLibrary::pack(const Digest& digest) const {
    const std::scoped_lock lock{*mutex_};
    return find_on(packs_, digest);
}

std::shared_ptr<const ClientLevel> AssetLibrary::level(const Digest& digest) const {
    const std::scoped_lock lock{*mutex_};
    return find_on(levels_, digest);
}

void AssetLibrary::give(AssetKind kind, Bytes bytes, Loading loading) {
    const std::scoped_lock lock{*mutex_};
    auto work = [kind, held = std::move(bytes)]() mutable {
        // They are freed here, since freeing a large level's would hold up an update.
        const Bytes whole = std::move(held);
        try {
            return open_asset(kind, digest_of({whole}), whole);
        } catch (const InputError& error) {
            throw InputError{"the game gave a file that is at fault: {}", error.what()};
        }
    };
    jobs_.push_back(std::make_shared<Job>(Job{kind, {}, start(loading, std::move(work))}));
}

void AssetLibrary::take_download(AssetKind kind, const Digest& digest, std::vector<Bytes> pieces,
                                 Loading loading) {
    const std::scoped_lock lock{*mutex_};
    if (state_of(kind, digest) == AssetState::ready ||
        std::ranges::count(jobs_, std::optional{digest}, &Job::digest) > 0)
        return;
    auto work = [kind, digest, cache = cache_, held = std::move(pieces)]() mutable {
        Bytes whole;
        for (const Bytes& piece : std::exchange(held, {}))
            whole.insert(whole.end(), piece.begin(), piece.end());
        if (digest_of({whole}) != digest) throw InputError{"a download does not match its digest"};
        OpenAsset asset = open_asset(kind, digest, whole);
        try {
            if (cache) cache->write(kind, digest, whole);
        } catch (const InputError&) {
            return asset;  // A full or read-only cache costs only another download.
        }
        return asset;
    };
    jobs_.push_back(std::make_shared<Job>(Job{kind, digest, start(loading, std::move(work))}));
}

AssetState AssetLibrary::request(AssetKind kind, const Digest& digest, Loading loading) {
    const std::scoped_lock lock{*mutex_};
    collect_finished();
    if (state_of(kind, digest) == AssetState::missing && cache_ && damaged_in_cache_ != digest &&
        cache_->has(kind, digest)) {
        auto work = [kind, digest, cache = *cache_] {
            try {
                return open_asset(kind, digest, cache.read(kind, digest));
            } catch (const InputError&) {
                return OpenAsset{digest};  // A download will take its place.
            }
        };
        jobs_.push_back(std::make_shared<Job>(Job{kind, digest, start(loading, std::move(work))}));
        collect_finished();
    }
    return state_of(kind, digest);
}

void AssetLibrary::collect_finished() {
    const auto is_finished = [](const std::shared_ptr<Job>& job) {
        return job->result.wait_for(std::chrono::seconds{0}) != std::future_status::timeout;
    };
    for (auto found = std::ranges::find_if(jobs_, is_finished); found != jobs_.end();
         found = std::ranges::find_if(jobs_, is_finished)) {
        const std::shared_ptr<Job> job = std::move(*found);
        jobs_.erase(found);
        const OpenAsset asset = job->result.get();
        if (!asset.pack && !asset.level) damaged_in_cache_ = asset.digest;
        put_on(packs_, asset.digest, asset.pack);
        put_on(levels_, asset.digest, asset.level);
    }
}

AssetState AssetLibrary::state_of(AssetKind kind, const Digest& digest) const {
    if (kind == AssetKind::pack ? pack(digest) != nullptr : level(digest) != nullptr)
        return AssetState::ready;
    const auto may_be_it = [&](const std::shared_ptr<Job>& job) {
        return job->kind == kind && job->digest.value_or(digest) == digest;
    };
    return std::ranges::any_of(jobs_, may_be_it) ? AssetState::loading : AssetState::missing;
}

std::shared_ptr<AssetLibrary> library_with_cache(const std::filesystem::path& folder) {
    return folder.empty() ? std::make_shared<AssetLibrary>()
                          : std::make_shared<AssetLibrary>(AssetCache{folder});
}

}  // namespace sortie

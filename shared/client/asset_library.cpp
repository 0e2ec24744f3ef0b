#include "shared/client/asset_library.hpp"

namespace sortie {
namespace {

template <class Shelf>
auto find_on(const Shelf& shelf, const Digest& digest) {
    const auto found = std::ranges::find(shelf, digest, &Shelf::value_type::first);
    return found == shelf.end() ? nullptr : found->second;
}

template <class Shelf, class Open>
void put_on(Shelf& shelf, const Bytes& bytes, const Open& open) {
    const Digest digest = digest_of({bytes});
    if (find_on(shelf, digest)) return;
    shelf.emplace_back(digest, open());
    if (shelf.size() > AssetLibrary::capacity) shelf.pop_front();
}

}  // namespace

void AssetLibrary::add_pack(const Bytes& encoded_pack) {
    put_on(packs_, encoded_pack,
           [&] { return std::make_shared<Content>(read_content(decode_pack(encoded_pack))); });
}

void AssetLibrary::add_level(const Bytes& baked_level) {
    put_on(levels_, baked_level,
           [&] { return std::make_shared<ClientLevel>(decode_level(baked_level)); });
}

std::shared_ptr<const Content> AssetLibrary::pack(const Digest& digest) const {
    return find_on(packs_, digest);
}

std::shared_ptr<const ClientLevel> AssetLibrary::level(const Digest& digest) const {
    return find_on(levels_, digest);
}

}  // namespace sortie

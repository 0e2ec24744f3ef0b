#include "schemas/pack_generated.h"
#include "shared/content/pack.hpp"
#include "shared/core/error.hpp"
#include "shared/core/flat.hpp"

namespace sortie {

Bytes encode_pack(const Pack& pack) {
    flatbuffers::FlatBufferBuilder builder;
    std::vector<flatbuffers::Offset<fb::PackFile>> files;
    for (const auto& [path, contents] : pack) {
        files.push_back(fb::CreatePackFileDirect(builder, path.c_str(), &contents));
    }
    return finish(builder, fb::CreatePackArchiveDirect(builder, &files),
                  fb::PackArchiveIdentifier());
}

Pack decode_pack(const Bytes& bytes) {
    const auto* archive = verified<fb::PackArchive>(bytes, fb::PackArchiveIdentifier());
    if (!archive) throw InputError{"the pack is damaged"};
    Pack pack;
    std::size_t total = 0;
    for (const fb::PackFile* file : *archive->files()) {
        // Entries may share their bytes, and so claim more than the archive holds.
        total += file->path()->size() + file->contents()->size();
        if (total > bytes.size()) throw InputError{"the pack is damaged"};
        pack[file->path()->str()] = to_bytes(view_of(file->contents()));
    }
    return pack;
}

}  // namespace sortie

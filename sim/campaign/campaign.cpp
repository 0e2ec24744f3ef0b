#include "sim/campaign/campaign.hpp"

#include <algorithm>

#include "shared/core/error.hpp"

namespace sortie {

Campaign::Campaign(Bytes encoded_pack, LevelSource source)
    : pack(std::move(encoded_pack)),
      content(read_content(decode_pack(pack.bytes))),
      source_(std::move(source)) {}

const Level& Campaign::level(LevelId id) const {
    if (!validate_ids(content, id)) throw InputError{"the pack has no level number {}", id.raw};
    const std::scoped_lock lock{mutex_};
    std::unique_ptr<const Level>& known = levels_[id.raw];
    if (!known) {
        Faults faults;
        auto loaded = std::make_unique<const Level>(source_(id, content), id, content, faults);
        faults.raise_if_any();
        known = std::move(loaded);
    }
    return *known;
}

std::vector<LevelId> Campaign::levels_from(LevelId id) const {
    std::vector<LevelId> found{id};
    // A Lua script may lead to any.
    for (std::uint16_t raw = 1; !content.match.rules.empty() && raw <= content.level.names.size();
         ++raw) {
        if (raw != id.raw) found.push_back({raw});
    }
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const LevelScriptDef& script : content.script.definitions) {
            if (LevelId::of(script.level) != found[next]) continue;
            for (const LevelAction& action : script.actions) {
                if (action.next_level &&
                    std::ranges::count(found, LevelId::of(*action.next_level)) == 0)
                    found.push_back(LevelId::of(*action.next_level));
            }
        }
    }
    return found;
}

}  // namespace sortie

#include "tools/replays/compare.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "shared/core/files.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/core/text.hpp"
#include "tools/replays/open_replay.hpp"

namespace sortie {

namespace {

namespace fs = std::filesystem;

class DumpDiffer {
public:
    explicit DumpDiffer(std::size_t most) : most_(most) {}

    Json compare_dumps(const Json& left, const Json& right) {
        for_each_key(left.at("tables"), right.at("tables"),
                     [&](const std::string& table, const Json& a, const Json& b) {
                         table_ = table;
                         entity_ = nullptr;
                         if (!is_keyed(a) || !is_keyed(b)) {
                             compare("", a, b);
                             return;
                         }
                         std::map<std::uint64_t, std::array<const Json*, 2>> rows;
                         for (const Json& row : a) rows[row["id"]][0] = &row;
                         for (const Json& row : b) rows[row["id"]][1] = &row;
                         for (const auto& [id, pair] : rows) {
                             entity_ = id;
                             compare("", pair[0] ? *pair[0] : absent_,
                                     pair[1] ? *pair[1] : absent_);
                         }
                     });
        return std::move(found_);
    }

private:
    static bool is_keyed(const Json& table) {
        return table.is_array() && std::ranges::all_of(table, [](const Json& row) {
                   return row.contains("id") && row["id"].is_number_unsigned();
               });
    }

    template <class Visit>
    void for_each_key(const Json& left, const Json& right, const Visit& visit) const {
        for (const auto& [key, value] : left.items())
            visit(key, value, right.contains(key) ? right[key] : absent_);
        for (const auto& [key, value] : right.items()) {
            if (!left.contains(key)) visit(key, absent_, value);
        }
    }

    void compare(const std::string& path, const Json& left, const Json& right) {
        if (found_.size() >= most_) return;
        const std::string stem = path.empty() ? "" : path + ".";
        if (left.is_object() && right.is_object()) {
            for_each_key(left, right, [&](const std::string& key, const Json& a, const Json& b) {
                compare(stem + key, a, b);
            });
        } else if (left.is_array() && right.is_array()) {
            compare(stem + "count", left.size(), right.size());
            for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i)
                compare(fmt::format("{}[{}]", path, i), left[i], right[i]);
        } else if (left != right || (left.is_number_float() && right.is_number_float() &&
                                     one_line(left) != one_line(right))) {
            const auto shown = [](const Json& value) {
                return value.is_structured() ? Json("present") : value;
            };
            found_.push_back({{"table", table_},
                              {"entity", entity_},
                              {"field", path},
                              {"left", shown(left)},
                              {"right", shown(right)}});
        }
    }

    const Json absent_ = "absent";
    std::size_t most_;
    std::string table_;
    Json entity_;
    Json found_ = Json::array();
};

/// A replay, or what `replay dump` printed of one.
struct Side {
    explicit Side(fs::path path) : file(std::move(path)) {
        std::array<char, 6> opening{};
        open_for_reading(file).read(opening.data(), opening.size());
        naming(file, [&] {
            if (std::string_view{opening.data(), opening.size()} == "SORTIE") {
                replay.emplace(file);
            } else {
                read_dump();
            }
        });
    }

    void read_dump() {
        dump = parse_json_or_null(decode_text(read_file(file, max_dump_bytes)));
        if (!dump.contains("tables") || !dump["tables"].is_object() ||
            !dump.value("tick", Json{}).is_number_integer())
            throw InputError{"it is neither a replay nor the output of 'sortie replay dump'"};
    }

    bool is_cut_short() { return replay && !replay->reader().complete(); }

    Json at(Tick tick) {
        if (!replay && dump["tick"] != tick)
            throw InputError{"{} is a dump of tick {}, not {}", file.string(),
                             one_line(dump["tick"]), tick};
        return replay ? naming(file, [&] { return replay->dump(tick); }) : dump;
    }

    fs::path file;
    std::optional<OpenReplay> replay;
    Json dump;
};

/// Reads a replay's hashes in order of tick.
class HashCursor {
public:
    explicit HashCursor(ReplayReader& reader)
        : reader_(reader), locations_(reader.places(ChunkKind::ticks)) {}

    std::uint64_t at(Tick tick) {
        if (tick > last_) {
            const ChunkLocation& location =
                *std::ranges::lower_bound(locations_, tick, {}, &ChunkLocation::tick);
            hashes_ = reader_.read<TicksChunk>(location).hashes;
            last_ = location.tick;
        }
        if (last_ - tick >= std::ssize(hashes_))
            throw InputError{"a replay lacks the hash of tick {}", tick};
        return hashes_[hashes_.size() - 1 - (last_ - tick)];
    }

private:
    ReplayReader& reader_;
    std::vector<ChunkLocation> locations_;
    std::vector<std::uint64_t> hashes_;
    Tick last_ = -1;
};

std::optional<Tick> first_unlike_hash(ReplayReader& left, ReplayReader& right) {
    HashCursor a{left};
    HashCursor b{right};
    for (Tick tick = std::max(left.first_tick(), right.first_tick()) + 1;
         tick <= std::min(left.last_tick(), right.last_tick()); ++tick) {
        if (a.at(tick) != b.at(tick)) return tick;
    }
    return std::nullopt;
}

/// Looks for differences at that very tick if both can be played to it, and else at each later
/// keyframe that both have.
void explain_parting(OpenReplay& left, OpenReplay& right, Tick from, std::size_t most,
                     Json& result) {
    const auto differs = [&](const Json& a, const Json& b) {
        result["tick"] = a["tick"];
        result["differences"] = DumpDiffer{most}.compare_dumps(a, b);
        return !result["differences"].empty();
    };
    try {
        if (left.reader().can_simulate() && right.reader().can_simulate() &&
            differs(left.dump(from), right.dump(from)))
            return;
    } catch (const InputError& error) {
        result["note"] = error.what();
    }
    const std::vector<ChunkLocation> others = right.reader().places(ChunkKind::keyframe);
    for (const ChunkLocation& keyframe : left.reader().places(ChunkKind::keyframe)) {
        const auto other =
            std::ranges::lower_bound(others, keyframe.tick, {}, &ChunkLocation::tick);
        if (keyframe.tick >= from && other != others.end() && other->tick == keyframe.tick &&
            differs(left.dump_keyframe(keyframe), right.dump_keyframe(*other)))
            return;
    }
}

Json compare_replays(OpenReplay& left, OpenReplay& right, std::size_t most) {
    ReplayReader& a = left.reader();
    ReplayReader& b = right.reader();
    Json result{{"same", false},
                {"first_bad_tick", to_json_value(first_unlike_hash(a, b))},
                {"first_ticks", {a.first_tick(), b.first_tick()}},
                {"last_ticks", {a.last_tick(), b.last_tick()}},
                {"same_pack", a.start().pack == b.start().pack}};
    // No hash is kept of the state that a replay begins with.
    if (a.first_tick() == b.first_tick() &&
        !DumpDiffer{1}.compare_dumps(left.dump(a.first_tick()), right.dump(a.first_tick())).empty())
        result["first_bad_tick"] = a.first_tick();
    if (!result["first_bad_tick"].is_null())
        explain_parting(left, right, result["first_bad_tick"], most, result);
    result["same"] = result["first_bad_tick"].is_null() && a.first_tick() == b.first_tick() &&
                     a.last_tick() == b.last_tick();
    if (!result.contains("differences")) result["differences"] = Json::array();
    return result;
}

}  // namespace

Json compare_files(const fs::path& left, const fs::path& right, std::optional<Tick> tick,
                   std::size_t most) {
    Side a{left};
    Side b{right};
    const bool complete = !a.is_cut_short() && !b.is_cut_short();
    if (a.replay && b.replay && !tick) {
        Json result = compare_replays(*a.replay, *b.replay, most);
        result["complete"] = complete;
        return result;
    }

    const Tick when = tick ? *tick : (a.replay ? b : a).dump["tick"].get<Tick>();
    // Two dumps may be of different ticks.
    const Json one = a.at(when);
    const Json other = b.replay || tick ? b.at(when) : b.dump;
    const Json differences = DumpDiffer{most}.compare_dumps(one, other);
    return {{"same", differences.empty()},
            {"tick", one["tick"]},
            {"differences", differences},
            {"complete", complete}};
}

}  // namespace sortie

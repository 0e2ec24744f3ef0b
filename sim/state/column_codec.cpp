#include "sim/state/column_codec.hpp"

#include "schemas/state_generated.h"
#include "shared/core/error.hpp"
#include "shared/core/flat.hpp"

namespace sortie {
namespace {

constexpr std::uint32_t format_version = 1;

}  // namespace

Bytes encode_columns(const std::vector<ColumnTable>& tables) {
    flatbuffers::FlatBufferBuilder builder;
    std::vector<flatbuffers::Offset<fb::StateTable>> written;
    for (const ColumnTable& table : tables) {
        std::vector<flatbuffers::Offset<fb::StateColumn>> columns;
        columns.reserve(table.columns.size());
        for (const Column& column : table.columns) {
            columns.push_back(fb::CreateStateColumnDirect(builder, column.name.c_str(),
                                                          column.type.c_str(), &column.values));
        }
        written.push_back(fb::CreateStateTableDirect(builder, table.name.c_str(), &columns));
    }
    return finish(builder, fb::CreateStateDirect(builder, format_version, &written),
                  fb::StateIdentifier());
}

std::vector<ColumnTable> decode_columns(const Bytes& bytes) {
    const auto* state = verified<fb::State>(bytes, fb::StateIdentifier());
    if (!state) throw InputError{"saved state is damaged"};
    if (state->format_version() > format_version) {
        throw InputError{"saved state has format {}, and this build reads up to {}; upgrade Sortie",
                         state->format_version(), format_version};
    }
    // Entries may share their bytes, and so claim more than the buffer holds.
    constexpr std::size_t least_entry_bytes = 16;
    std::size_t total = 0;
    const auto account = [&](std::size_t size) {
        total += size;
        if (total > bytes.size()) throw InputError{"saved state is damaged"};
    };
    std::vector<ColumnTable> tables;
    for (const fb::StateTable* stored : *state->tables()) {
        account(stored->name()->size() + least_entry_bytes);
        ColumnTable& table = tables.emplace_back(ColumnTable{stored->name()->str(), {}});
        for (const fb::StateColumn* column : *stored->columns()) {
            account(least_entry_bytes + column->name()->size() + column->type()->size() +
                    column->values()->size());
            table.columns.push_back({column->name()->str(), column->type()->str(),
                                     to_bytes(view_of(column->values()))});
        }
    }
    return tables;
}

}  // namespace sortie

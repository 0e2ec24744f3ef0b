// Reads what lua_dump writes, whose format is the same throughout Lua 5.4. It only ever reads a
// dump that this process has just made: scripts themselves are loaded as source.

#include "sim/script/bytecode.hpp"

#include <cstring>
#include <map>

namespace sortie::script {

namespace {

struct Upvalue {
    bool is_local = false;  ///< It is a local of the enclosing function, and not its upvalue.
    std::size_t index = 0;
    std::string_view name;
};

struct Prototype {
    std::vector<std::uint32_t> code;
    std::vector<std::uint32_t> lines;
    std::vector<std::string_view> constants;  ///< One that is not a string is empty here.
    std::vector<Upvalue> upvalues;
    std::vector<Prototype> inner;
};

class DumpReader {
public:
    explicit DumpReader(std::string_view dump) : rest_(dump.substr(header_bytes)) {}

    Prototype read_prototype() {
        Prototype prototype;
        text();
        const std::size_t first_line = count();
        count();
        take(3);
        prototype.code.resize(count());
        for (std::uint32_t& instruction : prototype.code)
            std::memcpy(&instruction, take(sizeof instruction).data(), sizeof instruction);
        prototype.constants.resize(count());
        for (std::string_view& constant : prototype.constants) {
            const unsigned type = byte() & 0x0FU;
            if (type == LUA_TNUMBER) take(sizeof(lua_Number));
            if (type == LUA_TSTRING) constant = text();
        }
        prototype.upvalues.resize(count());
        for (Upvalue& upvalue : prototype.upvalues) {
            upvalue.is_local = byte() != 0;
            upvalue.index = byte();
            byte();
        }
        prototype.inner.resize(count());
        for (Prototype& inner : prototype.inner) inner = read_prototype();
        read_lines(prototype, first_line);
        for (std::size_t locals = count(); locals > 0; --locals) text(), count(), count();
        for (std::size_t i = 0, named = count(); i < named; ++i)
            prototype.upvalues.at(i).name = text();
        return prototype;
    }

private:
    static constexpr std::size_t header_bytes = 32;

    std::string_view take(std::size_t size) {
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }
    unsigned byte() { return static_cast<unsigned char>(take(1)[0]); }

    /// Each byte has seven bits, highest first, and the last byte has its top bit set.
    std::size_t count() {
        std::size_t value = 0;
        for (unsigned next = 0; next < 0x80;) {
            next = byte();
            value = value << 7U | (next & 0x7FU);
        }
        return value;
    }
    std::string_view text() { return take(std::max<std::size_t>(count(), 1) - 1); }

    /// Each instruction's line is told as a change from the last, or else in a second list.
    void read_lines(Prototype& prototype, std::size_t line) {
        const std::string_view changes = take(count());
        std::map<std::size_t, std::size_t> absolute;
        for (std::size_t entries = count(); entries > 0; --entries) {
            const std::size_t instruction = count();
            absolute[instruction] = count();
        }
        for (std::size_t i = 0; i < changes.size(); ++i) {
            line = absolute.contains(i) ? absolute[i] : line + static_cast<std::int8_t>(changes[i]);
            prototype.lines.push_back(static_cast<std::uint32_t>(line));
        }
    }

    std::string_view rest_;
};

struct Instruction {
    enum Operation : std::uint8_t {
        load_constant = 3,
        set_upvalue = 10,
        get_global = 11,
        get_field = 14,
        set_field = 18,
        call = 68,
        tail_call = 69,
    };

    std::uint32_t bits = 0;
    unsigned operation = bits & 0x7FU;
    unsigned a = bits >> 7U & 0xFFU;
    unsigned b = bits >> 16U & 0xFFU;
    unsigned c = bits >> 24U;
    unsigned bx = bits >> 15U;
};

/// Lists the function's upvalues that it, or one inside it, assigns to, each with the line.
std::multimap<std::size_t, std::uint32_t> upvalues_written(const Prototype& prototype) {
    std::multimap<std::size_t, std::uint32_t> written;
    for (std::size_t i = 0; i < prototype.code.size(); ++i) {
        const Instruction instruction{prototype.code[i]};
        if (instruction.operation == Instruction::set_upvalue)
            written.emplace(instruction.b, prototype.lines.at(i));
    }
    for (const Prototype& inner : prototype.inner) {
        for (const auto& [index, line] : upvalues_written(inner)) {
            const Upvalue& upvalue = inner.upvalues.at(index);
            if (!upvalue.is_local) written.emplace(upvalue.index, line);
        }
    }
    return written;
}

void add_mentions(const Prototype& prototype, const std::string& file, std::vector<Mention>& out) {
    // These say what some registers were last loaded with.
    std::map<unsigned, std::string_view> globals;
    std::map<unsigned, std::string_view> strings;
    for (std::size_t i = 0; i < prototype.code.size(); ++i) {
        const auto [bits, operation, a, b, c, bx] = Instruction{prototype.code[i]};
        const auto mention = [&](std::string_view global, std::string_view name) {
            out.push_back({std::string{global}, std::string{name}, {file, prototype.lines.at(i)}});
        };
        if (operation == Instruction::get_field && globals.contains(b))
            mention(globals[b], prototype.constants.at(c));
        if (operation == Instruction::set_field && globals.contains(a))
            mention(globals[a], prototype.constants.at(b));
        if ((operation == Instruction::call || operation == Instruction::tail_call) &&
            globals.contains(a) && strings.contains(a + 1))
            mention(globals[a], strings[a + 1]);

        // No instruction changes a register below its first operand.
        globals.erase(globals.lower_bound(a), globals.end());
        strings.erase(strings.lower_bound(a), strings.end());
        if (operation == Instruction::get_global && prototype.upvalues.at(b).name == "_ENV") {
            globals[a] = prototype.constants.at(c);
            mention("", globals[a]);
        }
        if (operation == Instruction::load_constant && !prototype.constants.at(bx).empty())
            strings[a] = prototype.constants[bx];
    }
    for (const Prototype& inner : prototype.inner) add_mentions(inner, file, out);
}

std::string dump_function(lua_State* lua) {
    std::string dump;
    const auto append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* out) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
        return 0;
    };
    lua_dump(lua, append, &dump, 0);
    Sandbox::of(lua).charge(std::ssize(dump) / 4);
    return dump;
}

std::string file_of_function(lua_State* lua) {
    lua_Debug info{};
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &info);
    return info.source + 1;
}

}  // namespace

std::vector<Mention> find_upvalue_writes(lua_State* lua) {
    const std::string dump = dump_function(lua);
    const Prototype prototype = DumpReader{dump}.read_prototype();
    std::vector<Mention> writes;
    for (const auto& [index, line] : upvalues_written(prototype))
        writes.push_back(
            {"", std::string{prototype.upvalues.at(index).name}, {file_of_function(lua), line}});
    return writes;
}

std::vector<Mention> find_mentions(lua_State* lua) {
    const std::string dump = dump_function(lua);
    std::vector<Mention> mentions;
    add_mentions(DumpReader{dump}.read_prototype(), file_of_function(lua), mentions);
    return mentions;
}

}  // namespace sortie::script

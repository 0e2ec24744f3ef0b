#include "shared/core/text.hpp"
#include "sim/script/dispatcher.hpp"
#include "sim/script/load_rules.hpp"

namespace sortie {

namespace script {

namespace {

void check_brain_functions(const Content& content, std::span<const Handler> handlers) {
    std::vector<std::string_view> known;
    for (const Handler& handler : handlers) {
        if (handler.event == Event::brain) known.emplace_back(handler.filter);
    }
    Faults faults;
    const auto check = [&](const Name& function) {
        if (std::ranges::count(known, function.text) == 0)
            faults.add(function.place, fmt::format("the scripts have no brain function '{}'; {}",
                                                   function.text, suggest(function.text, known)));
    };
    for (const AgentDef& agent : content.agent.definitions) {
        if (agent.brain.compiled.value)
            std::ranges::for_each(agent.brain.compiled.value->functions, check);
    }
    for (const AbilityDef& ability : content.ability.definitions) {
        for (const Consideration& consideration : ability.considerations) {
            if (consideration.function) check(*consideration.function);
        }
    }
    faults.raise_if_any();
}

BrainAnswer answer_of(const Call& call) {
    constexpr int result = 2;
    switch (lua_type(call.lua, result)) {
        case LUA_TNIL: return {};
        case LUA_TBOOLEAN:
            return {.succeeded = call.flag(result), .number = call.flag(result) ? 1.0F : 0};
        case LUA_TNUMBER: return {.succeeded = true, .number = call.number(result, -1e9F, 1e9F)};
        case LUA_TSTRING:
            if (call.text(result) != "running") call.refuse(result, "\"running\" if it is text");
            return {.running = true};
        default: return {.succeeded = true, .position = call.position(result)};
    }
}

/// Lua's own limit does not cover the variables, and a save can hold only so much.
void check_size_of_variables(const World& world) {
    constexpr std::size_t most = std::size_t{1} << 21U;
    std::size_t size = 0;
    const auto add = [&](const Variables& variables) {
        for (const Variable& variable : variables.list) {
            for (const Datum& datum : variable.value) size += 1 + datum.text.size();
            for (const Datum& datum : variable.kept) size += 1 + datum.text.size();
        }
    };
    add(world.scripts.variables);
    for (const PlayerRecord& player : world.roster.players) add(player.variables);
    for (const Variables& row : world.variables.rows()) add(row);
    if (size > most)
        throw InputError{"the variables hold more than the limit of {} items and bytes of text",
                         most};
}

class LuaScripts final : public Scripts {
public:
    LuaScripts(const Content& content, const Pack& pack)
        : runtime_(content, pack, binding_groups), dispatcher_((load_rules(runtime_), runtime_)) {}

    void attach(const ScriptScene& scene) override {
        runtime_.scene.emplace(scene);
        runtime_.forget_names();
        runtime_.sandbox.restart_clock();
        dispatcher_.begin_tick();
        // They see out the tick in which the run ends, and after that the result must not change.
        running_ = scene.world.score.outcome == Outcome::running;
    }

    void run(ScriptPoint point) override {
        runtime_.may_act = true;
        runtime_.in_brain = false;
        if (running_) raise_events(dispatcher_, point);
        if (point == ScriptPoint::run_judged) check_size_of_variables(dispatcher_.scene().world);
    }

    BrainAnswer call_brain(std::string_view function, EntityId agent, bool may_act) override {
        BrainAnswer answer;
        if (!running_) return answer;
        runtime_.may_act = may_act;
        runtime_.in_brain = true;
        const auto push = [&](Call& call) {
            call.push(agent);
            call.push(call.world().awareness.at(agent).target);
        };
        dispatcher_.emit(Event::brain, function, push,
                         [&](Call& call) { answer = answer_of(call); });
        return answer;
    }

    std::size_t memory() const override { return runtime_.sandbox.memory(); }

private:
    Runtime runtime_;
    Dispatcher dispatcher_;
    bool running_ = false;
};

}  // namespace

void load_rules(Runtime& runtime) {
    runtime.load(runtime.content.match.rules);
    runtime.freeze();
    check_brain_functions(runtime.content, runtime.handlers);
}

}  // namespace script

std::unique_ptr<Scripts> Scripts::load(const Campaign& campaign) {
    if (!campaign.content.match.rules.empty())
        return std::make_unique<script::LuaScripts>(campaign.content,
                                                    decode_pack(campaign.pack.bytes));
    script::check_brain_functions(campaign.content, {});
    return nullptr;
}

}  // namespace sortie

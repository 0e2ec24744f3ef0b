#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

/// No position ever holds an infinity or a NaN.
void push_finite(const Call& call, Vec3 position) {
    if (!is_finite(position)) throw InputError{"a position must be finite"};
    call.push(position);
}

template <void (*Operate)(const Call&)>
int position_operator(lua_State* lua) {
    Call call{Runtime::of(lua)};
    call.binding = "this operator";
    return call.runtime.sandbox.guard([&] {
        Operate(call);
        return 1;
    });
}

float factor_at(const Call& call, int index) {
    return call.number(index, -1e9F, 1e9F);
}

void add_positions(const Call& call) {
    const Vec3 left = call.position(1);
    push_finite(call, left + call.position(2));
}

void subtract_positions(const Call& call) {
    const Vec3 left = call.position(1);
    push_finite(call, left - call.position(2));
}

void multiply_position(const Call& call) {
    const int position = position_at(call.lua, 1) ? 1 : 2;
    const float factor = factor_at(call, 3 - position);
    push_finite(call, call.position(position) * factor);
}

void divide_position(const Call& call) {
    const float divisor = factor_at(call, 2);
    push_finite(call, call.position(1) / divisor);
}

void negate_position(const Call& call) {
    call.push(-call.position(1));
}

void compare_positions(const Call& call) {
    call.push(*position_at(call.lua, 1) == *position_at(call.lua, 2));
}

void make_position(Call& call) {
    const auto axis = [&](int index) {
        return call.number(index, -max_script_coordinate, max_script_coordinate);
    };
    call.push(Vec3{axis(1), axis(2), axis(3)});
}

template <float Vec3::* Axis>
void coordinate(Call& call) {
    if (const Vec3* position = position_at(call.lua, 1)) call.push(position->*Axis);
}

}  // namespace

void add_position_operators(lua_State* lua) {
    const std::array<luaL_Reg, 7> operators{{{"__add", &position_operator<&add_positions>},
                                             {"__sub", &position_operator<&subtract_positions>},
                                             {"__mul", &position_operator<&multiply_position>},
                                             {"__div", &position_operator<&divide_position>},
                                             {"__unm", &position_operator<&negate_position>},
                                             {"__eq", &position_operator<&compare_positions>},
                                             {nullptr, nullptr}}};
    luaL_setfuncs(lua, operators.data(), 0);
}

std::span<const Binding> position_bindings() {
    using enum Access;
    static const std::vector<Binding> bindings{
        {"vec", "(x: number, y: number, z: number): Position", always,
         "Makes a position or an offset, in metres. Positions take `+`, `-` and `==`, and `*` and "
         "`/` with a number.",
         &make_position},
        {"distance", "(from: Place, to: Place): number", always, "Measures a straight line.",
         [](Call& call) {
             const Vec3 from = call.position(1);
             call.push(distance(from, call.position(2)));
         }},
        {"Position.x", "number", always, "This is a horizontal axis.", &coordinate<&Vec3::x>},
        {"Position.y", "number", always, "This is up.", &coordinate<&Vec3::y>},
        {"Position.z", "number", always, "A yaw of 0 looks along this axis.",
         &coordinate<&Vec3::z>},
        {"Position.length", "number", always, "This is its distance from the origin.",
         [](Call& call) { call.push(length(call.position(1))); }},
        {"Position.unit", "Position", always, "This has its direction, and a length of 1.",
         [](Call& call) { call.push(normalised(call.position(1))); }},
    };
    return bindings;
}

}  // namespace sortie::script

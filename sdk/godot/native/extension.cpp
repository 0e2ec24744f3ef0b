// The class Sortie, which has the constants and the calls of sortie.h.
#include <optional>

#include "structs.hpp"

namespace sortie::godot {
namespace {

const std::string sortie_class = "Sortie";

/// What one Sortie object holds. Either of the two may be absent.
struct Handles {
    sortie_client* client = nullptr;
    sortie_host* host = nullptr;
    std::string error;

    ~Handles() { close(); }

    void close() {
        sortie_disconnect(std::exchange(client, nullptr));
        sortie_host_close(std::exchange(host, nullptr));
    }

    sortie_client** new_client() {
        sortie_disconnect(std::exchange(client, nullptr));
        return &client;
    }
};

template <Type Kind>
struct Typed : Variant {
    static constexpr Type kind = Kind;
};
using Array = Typed<GDEXTENSION_VARIANT_TYPE_ARRAY>;
using Dictionary = Typed<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;
using Points = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY>;

/// How a method's argument or result crosses over.
template <class T>
struct Crossing {
    static Signature signature() { return {type_of<T>()}; }
    static T take(const Variant& value, const std::string& name) { return value.as<T>(name); }
    static Variant give(const T& value) { return Variant::of(value); }
};

template <Type Kind>
struct Crossing<Typed<Kind>> {
    static Signature signature() { return {Kind}; }
    static Typed<Kind> take(const Variant& value, const std::string& name) {
        return {value.to(Kind, name)};
    }
    static Variant give(const Variant& value) {
        return value.type() == Kind ? value : Variant::construct(Kind);
    }
};

template <class Struct>
struct Crossing<std::optional<Struct>> {
    static Signature signature() { return {GDEXTENSION_VARIANT_TYPE_OBJECT, Table<Struct>::name}; }
    static Variant give(const std::optional<Struct>& one) {
        return one ? to_record(*one) : Variant{};
    }
};

template <class Struct>
    requires std::is_class_v<Struct>
struct Crossing<std::vector<Struct>> {
    static Signature signature() { return {GDEXTENSION_VARIANT_TYPE_ARRAY, Table<Struct>::name}; }
    static Variant give(const std::vector<Struct>& items) {
        Variant array = Variant::construct(GDEXTENSION_VARIANT_TYPE_ARRAY);
        const Variant no_script;
        GODOT(ArraySetTyped, array_set_typed)
        (array.inside(), GDEXTENSION_VARIANT_TYPE_OBJECT, Name(Table<Struct>::name).get(),
         &no_script);
        for (const Struct& item : items) array.call("append", to_record(item));
        return array;
    }
};

/// A method that throws keeps the cause for last_error(), and returns false or nothing.
template <class Result, class... Parameters>
void add(const char* name, std::array<const char*, sizeof...(Parameters)> names,
         Result (*function)(Handles&, Parameters...)) {
    const auto run = [=]<std::size_t... I>(Handles& self, [[maybe_unused]] Arguments given,
                                           std::index_sequence<I...>) -> Result {
        try {
            return function(self, Crossing<std::decay_t<Parameters>>::take(*given[I], names[I])...);
        } catch (const std::exception& failure) {
            self.error = failure.what();
            return {};
        }
    };
    [[maybe_unused]] auto next = names.begin();
    add_method(sortie_class,
               {name,
                Crossing<Result>::signature(),
                {{*next++, Crossing<std::decay_t<Parameters>>::signature()}...},
                [run](void* self, Arguments given) {
                    return Crossing<Result>::give(run(*static_cast<Handles*>(self), given,
                                                      std::index_sequence_for<Parameters...>{}));
                }});
}

std::uint32_t checked(std::int32_t result) {
    if (result < 0) throw std::runtime_error(sortie_last_error());
    return static_cast<std::uint32_t>(result);
}

bool done(std::int32_t result) {
    checked(result);
    return true;
}

template <class Container>
std::uint32_t count(const Container& items) {
    if (items.size() > UINT32_MAX) throw std::invalid_argument("it is larger than 4 GiB");
    return static_cast<std::uint32_t>(items.size());
}

template <class Struct, class Get, class... Keys>
std::vector<Struct> list(Get get, const Handles& self, Keys... keys) {
    std::vector<Struct> items(checked(get(self.client, keys..., nullptr, 0, sizeof(Struct))));
    checked(get(self.client, keys..., items.data(), count(items), sizeof(Struct)));
    return items;
}

template <class Struct, auto Get>
void add_list(const char* name) {
    add_record_class<Struct>();
    add(name, {}, +[](Handles& self) { return list<Struct>(Get, self); });
}

bool join(Handles& self, const Dictionary& given) {
    Storage storage;
    auto options = from_dictionary<sortie_options>(given, storage);
    if (options.address == nullptr && options.own_transport == 0) options.host = self.host;
    return done(sortie_connect(&options, sizeof options, self.new_client()));
}

bool update(Handles& self, const Dictionary& given) {
    Storage storage;
    const auto input = from_dictionary<sortie_input>(given, storage);
    return done(sortie_update(self.client, &input, sizeof input));
}

std::optional<sortie_status> get_status(Handles& self) {
    sortie_status status{};
    checked(sortie_get_status(self.client, &status, sizeof status));
    return status;
}

/// Godot's front faces are clockwise.
Points get_triangles(Handles& self, std::int32_t kind, std::uint32_t id) {
    Points points{Variant::construct(Points::kind)};
    for (const auto& [a, b, c] : list<sortie_triangle>(sortie_get_triangles, self, kind, id)) {
        for (const sortie_vec3& corner : {a, c, b}) points.call("append", Variant::of(corner));
    }
    return points;
}

std::string get_json(Handles& self, std::int32_t what) {
    const char* text = nullptr;
    checked(sortie_get_json(self.client, what, &text));
    return text;
}

bool send_message(Handles& self, const std::string& name, const Array& values) {
    Storage storage;
    std::vector<sortie_value> fields;
    fields.reserve(values.size());
    for (const Variant& value : values.items())
        fields.push_back(
            from_dictionary<sortie_value>(value.to(Dictionary::kind, "a value"), storage));
    return done(sortie_send_message(self.client, name.c_str(), fields.data(), count(fields),
                                    sizeof(sortie_value)));
}

Bytes take_datagram(Handles& self) {
    Bytes bytes(SORTIE_MAX_DATAGRAM_BYTES);
    bytes.resize(checked(sortie_take_datagram(self.client, bytes.data(), count(bytes))));
    return bytes;
}

bool host_open(Handles& self, const Dictionary& given, const Array& given_params,
               const Dictionary& given_files) {
    Storage storage;
    auto options = from_dictionary<sortie_host_options>(given, storage);
    std::vector<const char*> params;
    params.reserve(given_params.size());
    for (const Variant& param : given_params.items())
        params.push_back(storage.text(param, "a param"));
    std::vector<sortie_file> files;
    files.reserve(given_files.size());
    for (const Variant& path : given_files.call("keys").items()) {
        const Bytes& bytes = storage.bytes(given_files.call("get", path), "a file");
        files.push_back({storage.text(path, "a path"), bytes.data(), bytes.size()});
    }
    options.params = params.data();
    options.param_count = count(params);
    options.files = files.empty() ? nullptr : files.data();
    options.file_count = count(files);
    self.close();
    return done(sortie_host_open(&options, sizeof options, &self.host));
}

std::optional<sortie_host_status> host_get_status(Handles& self) {
    sortie_host_status status{};
    checked(sortie_host_get_status(self.host, &status, sizeof status));
    return status;
}

/// Gives [peer, bytes], or an empty array if none waits.
Array host_take_datagram(Handles& self) {
    std::uint64_t peer = 0;
    Bytes bytes(SORTIE_MAX_DATAGRAM_BYTES);
    bytes.resize(checked(sortie_host_take_datagram(self.host, &peer, bytes.data(), count(bytes))));
    Array pair{Variant::construct(Array::kind)};
    if (bytes.empty()) return pair;
    pair.call("append", Variant::of(peer));
    pair.call("append", Variant::of(bytes));
    return pair;
}

void add_client_calls() {
    add("last_error", {}, +[](Handles& self) { return self.error; });
    add("join", {"options"}, join);
    add(
        "close", {}, +[](Handles& self) {
            self.close();
            return true;
        });
    add(
        "give_asset", {"kind", "bytes"}, +[](Handles& self, std::int32_t kind, const Bytes& bytes) {
            return done(sortie_give_asset(self.client, kind, bytes.data(), count(bytes)));
        });
    add("update", {"input"}, update);
    add("send_message", {"name", "values"}, send_message);
    add(
        "send_chat", {"text"}, +[](Handles& self, const std::string& text) {
            return done(sortie_send_chat(self.client, text.c_str()));
        });
    add("take_datagram", {}, take_datagram);
    add(
        "give_datagram", {"bytes"}, +[](Handles& self, const Bytes& bytes) {
            return done(sortie_give_datagram(self.client, bytes.data(), count(bytes)));
        });
}

void add_getters() {
    add_record_class<sortie_status>();
    add_record_class<sortie_effect>();
    add_record_class<sortie_value>();
    add("get_status", {}, get_status);
    add_list<sortie_entity, sortie_get_entities>("get_entities");
    add_list<sortie_projectile, sortie_get_projectiles>("get_projectiles");
    add_list<sortie_event, sortie_get_events>("get_events");
    add_list<sortie_player, sortie_get_players>("get_players");
    add_list<sortie_slot, sortie_get_slots>("get_slots");
    add_list<sortie_ability, sortie_get_abilities>("get_abilities");
    add_list<sortie_objective, sortie_get_objectives>("get_objectives");
    add_list<sortie_button, sortie_get_buttons>("get_buttons");
    add(
        "get_effects", {"agent"}, +[](Handles& self, std::uint32_t agent) {
            return list<sortie_effect>(sortie_get_effects, self, agent);
        });
    add(
        "get_variable", {"name", "subject"},
        +[](Handles& self, const std::string& name, std::uint32_t subject) {
            return list<sortie_value>(sortie_get_variable, self, name.c_str(), subject);
        });
    add(
        "get_fields", {"event"}, +[](Handles& self, std::uint32_t event) {
            return list<sortie_value>(sortie_get_fields, self, event);
        });
    add("get_triangles", {"kind", "id"}, get_triangles);
    add("get_json", {"what"}, get_json);
}

void add_host_calls() {
    add_record_class<sortie_host_status>();
    add("host_open", {"options", "params", "files"}, host_open);
    add(
        "host_advance", {"seconds"}, +[](Handles& self, double seconds) {
            return done(sortie_host_advance(self.host, seconds));
        });
    add("host_get_status", {}, host_get_status);
    add("host_take_datagram", {}, host_take_datagram);
    add(
        "host_give_datagram", {"peer", "bytes"},
        +[](Handles& self, std::uint64_t peer, const Bytes& bytes) {
            return done(sortie_host_give_datagram(self.host, peer, bytes.data(), count(bytes)));
        });
}

void add_replay_calls() {
    add(
        "replay_open", {"path"}, +[](Handles& self, const std::string& path) {
            return done(sortie_replay_open(path.c_str(), self.new_client()));
        });
    add(
        "replay_open_bytes", {"bytes"}, +[](Handles& self, const Bytes& bytes) {
            return done(sortie_replay_open_bytes(bytes.data(), bytes.size(), self.new_client()));
        });
    add(
        "replay_seek", {"seconds"}, +[](Handles& self, double seconds) {
            return done(sortie_replay_seek(self.client, seconds));
        });
    add(
        "replay_set_speed", {"speed"}, +[](Handles& self, float speed) {
            return done(sortie_replay_set_speed(self.client, speed));
        });
    add(
        "replay_follow", {"seat"}, +[](Handles& self, std::int32_t seat) {
            return done(sortie_replay_follow(self.client, seat));
        });
}

void add_constant(const char* name, std::int64_t value) {
    GODOT(ClassdbRegisterExtensionClassIntegerConstant,
          classdb_register_extension_class_integer_constant)
    (library, Name(sortie_class).get(), Name("").get(), Name(name).get(), value, 0);
}

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    add_class<Handles>(sortie_class);
    add_client_calls();
    add_getters();
    add_host_calls();
    add_replay_calls();
#define CONSTANT(name) add_constant(#name, SORTIE_##name);
#include "constants.inc"
#undef CONSTANT
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) remove_classes();
}

}  // namespace
}  // namespace sortie::godot

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

extern "C" EXPORTED GDExtensionBool sortie_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                      GDExtensionClassLibraryPtr library,
                                                      GDExtensionInitialization* initialization) {
    sortie::godot::find_function = find;
    sortie::godot::library = library;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, sortie::godot::initialize,
                       sortie::godot::deinitialize};
    return 1;
}

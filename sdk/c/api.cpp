#define SORTIE_EXPORTING
#include <cstring>

#include <sortie/sortie.h>

#include "sdk/c/event_log.hpp"
#include "sdk/c/inputs.hpp"
#include "sdk/c/picture.hpp"
#include "shared/core/error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the C API names it.
struct sortie_client {
    explicit sortie_client(sortie::ClientOptions options)
        : assets(options.assets),
          link(log.listening(std::move(options), [this] { return link.client().round(); })) {}

    std::shared_ptr<sortie::AssetLibrary> assets;
    sortie::c_api::EventLog log;
    sortie::UdpClient link;
    sortie::c_api::Picture picture;
};

namespace sortie::c_api {
namespace {

constexpr std::uint32_t largest_struct = 4096;

// Not a string, so that noting a failure cannot itself fail.
thread_local std::array<char, 512> last_error{};

std::int32_t fail(std::int32_t code, std::string_view cause) {
    last_error.at(cause.copy(last_error.data(), last_error.size() - 1)) = '\0';
    return code;
}

template <class Action>
std::int32_t guarded(const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        return fail(SORTIE_ERROR_ARGUMENT, error.what());
    } catch (const std::exception& error) {
        return fail(SORTIE_ERROR_INTERNAL, error.what());
    } catch (...) {
        return fail(SORTIE_ERROR_INTERNAL, "an unknown failure");
    }
}

template <class T>
T& required(T* pointer, std::string_view name) {
    if (pointer == nullptr) throw InputError{"'{}' is null", name};
    return *pointer;
}

/// A size that ends inside a field would pass half of a pointer.
void check_size(std::uint32_t size, std::size_t multiple_of) {
    if (size == 0 || size > largest_struct || size % multiple_of != 0)
        throw InputError{"'size' is {}; give the sizeof of the struct", size};
}

template <class T>
T read_struct(const T* from, std::uint32_t size, std::string_view name) {
    check_size(size, alignof(T));
    T value{};
    std::memcpy(&value, &required(from, name), std::min<std::size_t>(size, sizeof value));
    return value;
}

template <class T>
std::int32_t write_structs(std::span<const T> from, T* to, std::uint32_t capacity,
                           std::uint32_t size) {
    check_size(size, alignof(T));
    if (capacity == 0) return static_cast<std::int32_t>(from.size());
    auto* cursor = reinterpret_cast<unsigned char*>(&required(to, "the output"));
    for (const T& item : from.first(std::min<std::size_t>(from.size(), capacity))) {
        std::memset(cursor, 0, size);
        std::memcpy(cursor, &item, std::min<std::size_t>(size, sizeof item));
        cursor += size;
    }
    return static_cast<std::int32_t>(from.size());
}

}  // namespace
}  // namespace sortie::c_api

namespace api = sortie::c_api;

uint32_t sortie_api_version() {
    return SORTIE_API_VERSION;
}

uint32_t sortie_rules_version() {
    return sortie::rules_version;
}

const char* sortie_last_error() {
    return api::last_error.data();
}

int32_t sortie_connect(const sortie_options* options, uint32_t size, sortie_client** client) {
    return api::guarded([&] {
        api::required(client, "client") = nullptr;
        const sortie_options given = api::read_struct(options, size, "options");
        auto made = std::make_unique<sortie_client>(api::options_of(given));
        made->link.set_link(api::link_of(given));
        made->picture.take(made->link);
        *client = made.release();
        return SORTIE_OK;
    });
}

int32_t sortie_give_asset(sortie_client* client, int32_t kind, const uint8_t* bytes,
                          uint32_t size) {
    return api::guarded([&] {
        using sortie::AssetKind;
        if (kind != SORTIE_ASSET_PACK && kind != SORTIE_ASSET_LEVEL)
            throw sortie::InputError{"'kind' is {}, which is neither a pack nor a level", kind};
        const AssetKind asset = kind == SORTIE_ASSET_PACK ? AssetKind::pack : AssetKind::level;
        if (size > max_asset_bytes(asset))
            throw sortie::InputError{"'size' is {}, and the limit is {}", size,
                                     max_asset_bytes(asset)};
        api::required(client, "client")
            .assets->give(asset, sortie::to_bytes({&api::required(bytes, "bytes"), size}));
        return SORTIE_OK;
    });
}

void sortie_disconnect(sortie_client* client) {
    delete client;
}

int32_t sortie_update(sortie_client* client, const sortie_input* input, uint32_t size) {
    return api::guarded([&] {
        sortie_client& own = api::required(client, "client");
        const sortie::Controls controls = api::controls_of(api::read_struct(input, size, "input"));
        own.log.clear();
        own.picture.clear();  // Its names are the round's, which the update may end.
        own.link.update(controls);
        own.picture.take(own.link);
        return SORTIE_OK;
    });
}

int32_t sortie_get_status(const sortie_client* client, sortie_status* status, uint32_t size) {
    return api::guarded([&] {
        api::write_structs({&api::required(client, "client").picture.status(), 1}, status, 1, size);
        return SORTIE_OK;
    });
}

int32_t sortie_get_entities(const sortie_client* client, sortie_entity* items, uint32_t capacity,
                            uint32_t size) {
    return api::guarded([&] {
        return api::write_structs(api::required(client, "client").picture.entities(), items,
                                  capacity, size);
    });
}

int32_t sortie_get_projectiles(const sortie_client* client, sortie_projectile* items,
                               uint32_t capacity, uint32_t size) {
    return api::guarded([&] {
        return api::write_structs(api::required(client, "client").picture.projectiles(), items,
                                  capacity, size);
    });
}

int32_t sortie_get_events(const sortie_client* client, sortie_event* items, uint32_t capacity,
                          uint32_t size) {
    return api::guarded([&] {
        return api::write_structs(api::required(client, "client").log.events(), items, capacity,
                                  size);
    });
}

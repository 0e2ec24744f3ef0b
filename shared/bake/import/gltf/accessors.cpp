#include "shared/bake/import/gltf/accessors.hpp"

#include <algorithm>
#include <cstring>

#include "shared/core/error.hpp"

namespace sortie::gltf {
namespace {

struct Component {
    std::size_t code;
    std::size_t size;
    bool counts;     ///< It can be an index.
    double largest;  ///< What stands for 1 when it is normalised.
    double (*read)(const std::uint8_t* bytes);
};

template <class Stored>
constexpr Component component(std::size_t code) {
    const auto read = [](const std::uint8_t* bytes) {
        Stored stored{};
        std::memcpy(&stored, bytes, sizeof stored);
        return static_cast<double>(stored);
    };
    const double largest = std::is_integral_v<Stored> ? std::numeric_limits<Stored>::max() : 1;
    return {code, sizeof(Stored), std::is_unsigned_v<Stored>, largest, read};
}

constexpr std::array components{
    component<std::int8_t>(5120),   component<std::uint8_t>(5121),  component<std::int16_t>(5122),
    component<std::uint16_t>(5123), component<std::uint32_t>(5125), component<float>(5126),
};

Component component_of(const JsonValue& accessor) {
    const JsonValue code = accessor["componentType"];
    const auto found = std::ranges::find(components, code.whole(), &Component::code);
    if (found == components.end()) code.refuse(fmt::format("{} is not supported", code.whole()));
    return *found;
}

Component index_component_of(const JsonValue& accessor) {
    const Component found = component_of(accessor);
    if (!found.counts) accessor.refuse("holds indices, so it must be of unsigned integers");
    return found;
}

}  // namespace

struct Accessors::Layout {
    Component component;
    std::size_t width = 1;
    std::size_t count = 0;
};

std::size_t Accessors::count(const JsonValue& index) const {
    return root_["accessors"].named_by(index)["count"].whole();
}

std::vector<float> Accessors::vectors(const JsonValue& index, std::size_t width) {
    const JsonValue accessor = root_["accessors"].named_by(index);
    const std::string type = fmt::format("VEC{}", width);
    if (accessor["type"].text() != type) accessor["type"].refuse("must be " + type);
    const Layout layout{component_of(accessor), width, count(index)};

    std::vector<float> numbers = read<float>(accessor, layout);
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
        accessor.refuse("has a coordinate that is not a finite number; mend or delete that vertex");
    }
    if (accessor["normalized"].is_true() && layout.component.largest > 1) {
        for (float& number : numbers) {
            number = std::max(static_cast<float>(number / layout.component.largest), -1.0F);
        }
    }
    return numbers;
}

std::vector<std::uint32_t> Accessors::indices(const JsonValue& index) {
    const JsonValue accessor = root_["accessors"].named_by(index);
    if (accessor["type"].text() != "SCALAR") accessor["type"].refuse("must be SCALAR");
    return read<std::uint32_t>(accessor, {index_component_of(accessor), 1, count(index)});
}

template <class Number>
std::vector<Number> Accessors::read(const JsonValue& accessor, const Layout& layout) {
    const std::size_t total = layout.count * layout.width;
    if (total > numbers_left_) {
        throw InputError{
            "the accessors hold more than the limit of {} numbers; export a simpler mesh",
            max_numbers};
    }
    numbers_left_ -= total;

    const JsonValue sparse = accessor["sparse"];
    if (!sparse) return read_stored<Number>(accessor, layout);
    std::vector<Number> numbers =
        accessor["bufferView"] ? read_stored<Number>(accessor, layout) : std::vector<Number>(total);

    const std::size_t changes = sparse["count"].whole();
    if (changes > layout.count) sparse["count"].refuse("is more than the accessor's own");
    const auto places = read_stored<std::uint32_t>(
        sparse["indices"], {index_component_of(sparse["indices"]), 1, changes});
    const auto values =
        read_stored<Number>(sparse["values"], {layout.component, layout.width, changes});
    for (std::size_t i = 0; i < changes; ++i) {
        if (places[i] >= layout.count) sparse["indices"].refuse("has an index out of range");
        std::copy_n(&values[i * layout.width], layout.width, &numbers[places[i] * layout.width]);
    }
    return numbers;
}

template <class Number>
std::vector<Number> Accessors::read_stored(const JsonValue& source, const Layout& layout) {
    const ByteView bytes = buffers_.view(source["bufferView"]);
    const JsonValue stated_stride =
        root_["bufferViews"].named_by(source["bufferView"])["byteStride"];
    const std::size_t element = layout.component.size * layout.width;
    const std::size_t stride = stated_stride.whole_or(0) == 0 ? element : stated_stride.whole();
    if (stride < element) stated_stride.refuse("is less than the size of an element");
    const std::size_t offset = source["byteOffset"].whole_or(0);
    if (layout.count > 0 && offset + (layout.count - 1) * stride + element > bytes.size()) {
        source.refuse("runs past the end of its buffer view; export it again");
    }

    std::vector<Number> numbers;
    numbers.reserve(layout.count * layout.width);
    for (std::size_t i = 0; i < layout.count; ++i) {
        for (std::size_t at = 0; at < element; at += layout.component.size) {
            const double number = layout.component.read(&bytes[offset + i * stride + at]);
            numbers.push_back(static_cast<Number>(number));
        }
    }
    return numbers;
}

}  // namespace sortie::gltf

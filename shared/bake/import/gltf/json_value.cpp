#include "shared/bake/import/gltf/json_value.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "shared/core/error.hpp"

namespace sortie::gltf {
namespace {

Node scalar_node(const nlohmann::json& value, const std::string& key,
                 const SourceLocation& location) {
    Node node;
    node.key = key;
    node.place = location;
    if (value.is_boolean()) node.value = value.get<bool>();
    if (value.is_number()) node.value = value.get<double>();
    if (value.is_string()) node.value = value.get<std::string>();
    return node;
}

}  // namespace

JsonValue JsonValue::parse(std::string_view text) {
    // Each value follows one of these, so this bounds the memory before any is taken.
    const auto opens_value = [](char letter) {
        return letter == ',' || letter == '[' || letter == '{';
    };
    if (std::cmp_greater(std::ranges::count_if(text, opens_value), max_values)) {
        throw InputError{"the JSON has more than the limit of {} values; join small objects",
                         max_values};
    }
    try {
        return {std::make_shared<nlohmann::json>(nlohmann::json::parse(text)), ""};
    } catch (const nlohmann::json::parse_error& error) {
        if (error.byte > text.size()) throw InputError{"the JSON is cut off; export it again"};
        const auto line = std::ranges::count(text.substr(0, error.byte), '\n') + 1;
        throw InputError{"the JSON is not valid at line {}, byte {}; export it again", line,
                         error.byte};
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError{"the JSON has a number that is not finite; export it again"};
    }
}

JsonValue JsonValue::operator[](std::string_view key) const {
    std::string path = fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key);
    if (!value_) return {nullptr, std::move(path)};
    if (!value_->is_object()) refuse("must be an object");
    const auto found = value_->find(key);
    if (found == value_->end() || found->is_null()) return {nullptr, std::move(path)};
    return {{value_, &*found}, std::move(path)};
}

std::vector<std::string> JsonValue::keys() const {
    std::vector<std::string> keys;
    if (!value_ || !value_->is_object()) return keys;
    for (const auto& entry : value_->items()) keys.push_back(entry.key());
    return keys;
}

std::size_t JsonValue::size() const {
    if (value_ && !value_->is_array()) refuse("must be a list");
    return value_ ? value_->size() : 0;
}

JsonValue JsonValue::item(std::size_t index) const {
    if (index >= size()) refuse(fmt::format("must have at least {} items", index + 1));
    return {{value_, &(*value_)[index]}, fmt::format("{}[{}]", path_, index)};
}

std::size_t JsonValue::index_in(const JsonValue& list) const {
    const std::size_t index = whole();
    if (index < list.size()) return index;
    refuse(fmt::format("is out of range: it is {}, and there are {} {}", index, list.size(),
                       list.path()));
}

std::size_t JsonValue::whole() const {
    if (!value_) refuse("is missing");
    constexpr double largest = 4'294'967'296;
    const double number = value_->is_number() ? value_->get<double>() : -1;
    if (number < 0 || number > largest || number != std::floor(number)) {
        refuse(fmt::format("must be a whole number from 0 to {:.0f}", largest));
    }
    return static_cast<std::size_t>(number);
}

double JsonValue::number_or(double absent) const {
    if (!value_) return absent;
    constexpr double largest = 1e30;  // So that it fits a float.
    if (!value_->is_number() || std::abs(value_->get<double>()) > largest) {
        refuse("must be a finite number");
    }
    return value_->get<double>();
}

std::vector<double> JsonValue::numbers_or(std::vector<double> absent) const {
    if (!value_) return absent;
    if (size() != absent.size()) refuse(fmt::format("must be {} numbers", absent.size()));
    for (std::size_t i = 0; i < absent.size(); ++i) absent[i] = item(i).number_or(0);
    return absent;
}

std::string_view JsonValue::text() const {
    if (!value_) return {};
    if (!value_->is_string()) refuse("must be text");
    return value_->get_ref<const std::string&>();
}

bool JsonValue::is_true() const {
    if (value_ && !value_->is_boolean()) refuse("must be true or false");
    return value_ && value_->get<bool>();
}

Node JsonValue::to_node(const std::string& key, const SourceLocation& location) const {
    constexpr std::size_t longest_list = 16;
    if (!value_) refuse("has no value");
    Node node = scalar_node(*value_, key, location);
    if (value_->is_array() && value_->size() <= longest_list) {
        node.value = Node::List{};
        for (const auto& item : *value_) node.children.push_back(scalar_node(item, key, location));
    }
    return node;
}

void JsonValue::refuse(std::string_view fault) const {
    throw InputError{"{} {}", path_.empty() ? "the JSON" : path_, fault};
}

}  // namespace sortie::gltf

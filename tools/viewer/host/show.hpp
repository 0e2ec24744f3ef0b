#pragma once

#include "shared/core/bytes.hpp"
#include "shared/core/json.hpp"

namespace sortie::viewer {

/// What the page draws next: JSON, and named arrays of 32-bit numbers that are too long for that.
/// page/src/protocol.ts lists the keys.
class Reply {
public:
    Json& operator[](const char* key) { return head_[key]; }

    template <class Item>
    void attach(const char* name, const std::vector<Item>& items) {
        static_assert(sizeof(Item) % 4 == 0 && std::is_trivially_copyable_v<Item>);
        const std::size_t size = items.size() * sizeof(Item);
        head_["arrays"][name] = {arrays_.size(), size};
        arrays_.append(reinterpret_cast<const char*>(items.data()), size);
    }

    /// The JSON's length in four bytes, the JSON padded to a multiple of four, and the arrays.
    std::string encode() const {
        std::string text = one_line(head_);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto length =
            std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(text.size()));
        return std::string{length.data(), length.size()} + text + arrays_;
    }

private:
    Json head_ = Json::object();
    std::string arrays_;
};

/// One use of the page. The page asks for a frame only once it has drawn the last, so a slow one
/// sees fewer frames and nothing queues.
class Show {
public:
    Show() = default;
    Show(const Show&) = delete;
    Show& operator=(const Show&) = delete;
    virtual ~Show() = default;

    /// "replay", "play" or "preview".
    virtual const char* use() const = 0;
    /// Called every few milliseconds, whether or not a page is open.
    virtual void advance() = 0;
    /// What it throws is shown on the page.
    virtual void answer(const Json& request, Reply& reply) = 0;
};

/// A number of a request, clamped. One that is absent counts as zero.
inline double number_in(const Json& request, const char* key, double least, double most) {
    return std::clamp(request.value(key, 0.0), least, most);
}

}  // namespace sortie::viewer

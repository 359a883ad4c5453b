// Properties are read every frame. These keep an unchanged one from being sent, or complained of, twice.
#pragma once

#include <cstring>
#include <hunch.hpp>
#include <string>

namespace hunch::unreal {

// The bytes that the library last took. Its structs have no padding, so bytes can be compared.
class Sent {
public:
    // Calls `send` unless these items are the ones that it last succeeded with.
    template <class T, class Send> Result<> update(const T *items, size_t count, Send send) {
        const char *const bytes = reinterpret_cast<const char *>(items);
        const size_t size = count * sizeof(T);
        if (is_set_ && size == last_.size() && (size == 0 || std::memcmp(bytes, last_.data(), size) == 0)) return {};
        const Result<> result = send();
        if (result) {
            last_.assign(bytes, bytes + size);
            is_set_ = true;
        }
        return result;
    }
    template <class T, class Send> Result<> update(const T &value, Send send) { return update(&value, 1, send); }

    template <class T> void remember(const T &value) {
        (void)update(value, [] { return Result<>(); });
    }
    void forget() { is_set_ = false; }

private:
    std::vector<char> last_;
    bool is_set_ = false;
};

// The first refusal of several calls, all of which have been made, so that one wrong property does not stop the rest.
template <class... Rest> Result<> first_refusal(const Result<> &first, const Rest &...rest) {
    if constexpr (sizeof...(rest) > 0) {
        if (first) return first_refusal(rest...);
    }
    return first;
}

class Complaint {
public:
    // Whether this is a refusal that the last result was not. A refused value may change every frame, as a position
    // does, so only the argument that the message begins with is compared.
    bool is_news(const Result<> &result) {
        const size_t length = std::strcspn(result.message(), ":");
        if (last_.compare(0, last_.size(), result.message(), length) == 0) return false;
        last_.assign(result.message(), length);
        return !result;
    }

private:
    std::string last_;
};

} // namespace hunch::unreal

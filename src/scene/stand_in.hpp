// Keys need a field that always exists. For the content of an optional, an alternative of a variant
// or an item of a list, they are bound to a stand-in, which is copied to and from the real field.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

namespace tatter::schema {

class StandIn {
public:
    StandIn() = default;
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;
    virtual ~StandIn() = default;

    // Returns the stand-in to its defaults.
    virtual void reset() = 0;
    // Copies from the field, or its item at `index`. False if there is nothing there.
    virtual bool fetch(std::size_t index) = 0;
    // Copies to the field, or to the end of a list.
    virtual void store() = 0;
    // Empties a list.
    virtual void clear() = 0;
};

// `Field` is an optional, a shared pointer, a variant or a vector of T.
template <class T, class Field>
class StandInFor final : public StandIn {
public:
    explicit StandInFor(Field& field) : field_(&field) {}

    T& value() { return value_; }

    void reset() override { value_ = T{}; }

    bool fetch(std::size_t index) override {
        const T* found = nullptr;
        if constexpr (is_list) {
            found = index < field_->size() ? &(*field_)[index] : nullptr;
        } else if constexpr (is_shared || std::is_same_v<Field, std::optional<T>>) {
            found = *field_ ? &**field_ : nullptr;
        } else {
            found = std::get_if<T>(field_);
        }
        if (found != nullptr) {
            value_ = *found;
        }
        return found != nullptr;
    }

    void store() override {
        if constexpr (is_list) {
            field_->push_back(value_);
        } else if constexpr (is_shared) {
            *field_ = std::make_shared<const T>(value_);
        } else {
            *field_ = value_;
        }
    }

    void clear() override {
        if constexpr (is_list) {
            field_->clear();
        }
    }

private:
    static constexpr bool is_list = std::is_same_v<Field, std::vector<T>>;
    static constexpr bool is_shared = std::is_same_v<Field, std::shared_ptr<const T>>;

    Field* field_;
    T value_{};
};

template <class T, class Field>
auto stand_in(Field& field) {
    return std::make_shared<StandInFor<T, Field>>(field);
}

}  // namespace tatter::schema

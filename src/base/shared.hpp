// A value that copies share until one of them changes it.
#pragma once

#include <memory>

namespace carom::detail {

// Copying is cheap, which is what makes a snapshot cheap: it shares all that the game has not changed.
//
// The value that a world works on is its own, and stays at one address, so a reference to it survives an edit.
// A copy holds a frozen twin, which is made once for each run of edits.
template <class T>
class Shared {
  public:
    const T& operator*() const { return own_ ? *own_ : *frozen_; }
    const T* operator->() const { return &**this; }

    T& edit() {
        if (!own_) {
            own_ = std::make_unique<T>(*frozen_);
        }
        is_frozen_ = false;
        return *own_;
    }

    Shared() = default;
    ~Shared() = default;
    Shared(const Shared& other) : own_(nullptr), frozen_(other.freeze()), is_frozen_(true) {}

    Shared& operator=(const Shared& other) {
        assign(other.freeze());
        return *this;
    }

    // A value that was this one's own stays so.
    void assign(const std::shared_ptr<const T>& source) {
        if (own_ && !(is_frozen_ && frozen_ == source)) {
            edit() = *source;
        }
        frozen_ = source;
        is_frozen_ = true;
    }

    // Not safe from two threads at once, unless the value is already frozen.
    const std::shared_ptr<const T>& freeze() const {
        if (!is_frozen_) {
            frozen_ = std::make_shared<const T>(*own_);
            is_frozen_ = true;
        }
        return frozen_;
    }

  private:
    std::unique_ptr<T> own_ = std::make_unique<T>();
    mutable std::shared_ptr<const T> frozen_;
    mutable bool is_frozen_ = false;  // frozen_ equals the value.
};

}  // namespace carom::detail

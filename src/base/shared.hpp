// A value that copies share until one of them changes it.
#pragma once

#include "base/memory.hpp"

#include <memory>
#include <mutex>

namespace carom::detail {

// Makes a frozen twin of a value.
template <class T>
struct FreshTwins {
    [[nodiscard]] std::shared_ptr<const T> make(const T& value) const { return make_counted<const T>(value); }
};

// The same, by assignment to the last twin that was let go, which may already be nearly right. Any thread may let go.
template <class T>
class RecycledTwins {
  public:
    [[nodiscard]] std::shared_ptr<const T> make(const T& value) {
        if (!spare_) {
            spare_ = make_counted<Spare>();
        }
        Owned<T> twin = spare_->exchange(nullptr);
        if (twin) {
            *twin = value;
        } else {
            twin = make_owned<T>(value);
        }
        return {twin.release(),
                [weak = std::weak_ptr(spare_)](T* released) {
                    Owned<T> owned(released);
                    if (const std::shared_ptr<Spare> spare = weak.lock()) {
                        spare->exchange(std::move(owned));
                    }
                },
                EngineAllocator<T>()};
    }

  private:
    struct Spare {
        std::mutex mutex;
        Owned<T> twin;

        Owned<T> exchange(Owned<T> other) {
            const std::lock_guard lock(mutex);
            twin.swap(other);
            return other;
        }
    };

    std::shared_ptr<Spare> spare_;
};

// Copying is cheap, which is what makes a snapshot cheap: it shares all that the game has not changed.
//
// The value that a world works on is its own, and stays at one address, so a reference to it survives an edit.
// A copy holds a frozen twin, which is made once for each run of edits. It can only be assigned to and from.
template <class T, class Twins = FreshTwins<T>>
class Shared {
  public:
    const T& operator*() const { return *own_; }
    const T* operator->() const { return &*own_; }

    T& edit() {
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
            frozen_ = twins_.make(*own_);
            is_frozen_ = true;
        }
        return frozen_;
    }

  private:
    Owned<T> own_ = make_owned<T>();
    mutable Twins twins_;
    mutable std::shared_ptr<const T> frozen_;
    mutable bool is_frozen_ = false;  // frozen_ equals the value.
};

}  // namespace carom::detail

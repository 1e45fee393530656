// A value that copies share until one of them changes it.
#pragma once

#include "base/frozen.hpp"
#include "base/memory.hpp"

#include <memory>
#include <mutex>

namespace carom::detail {

// Twins that share pages. Each is made from the last that was let go, which may already be nearly right. Any thread may
// let go.
template <class T>
class RecycledTwins {
  public:
    using Twin = Frozen<T>;

    [[nodiscard]] std::shared_ptr<const Twin> make(const T& value) {
        if (!spare_) {
            spare_ = make_counted<Spare>();
        }
        Owned<Twin> twin = spare_->exchange(nullptr);
        if (twin) {
            twin->refreeze(value);
        } else {
            twin = make_owned<Twin>(value);
        }
        return {twin.release(),
                [weak = std::weak_ptr(spare_)](Twin* released) {
                    Owned<Twin> owned(released);
                    if (const std::shared_ptr<Spare> spare = weak.lock()) {
                        spare->exchange(std::move(owned));
                    }
                },
                EngineAllocator<Twin>()};
    }

  private:
    struct Spare {
        std::mutex mutex;
        Owned<Twin> twin;

        Owned<Twin> exchange(Owned<Twin> other) {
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
// A copy holds a frozen twin, which is made once for each run of edits. It cannot be read: see Frozen.
template <class T>
class Shared {
  public:
    using Twin = Frozen<T>;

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
    void assign(const std::shared_ptr<const Twin>& source) {
        if (own_ && !(is_frozen_ && frozen_ == source)) {
            source->thaw_into(edit());
        }
        frozen_ = source;
        is_frozen_ = true;
    }

    // Not safe from two threads at once, unless the value is already frozen.
    const std::shared_ptr<const Twin>& freeze() const {
        if (!is_frozen_) {
            frozen_ = twins_.make(*own_);
            is_frozen_ = true;
        }
        return frozen_;
    }

  private:
    Owned<T> own_ = make_owned<T>();
    mutable RecycledTwins<T> twins_;
    mutable std::shared_ptr<const Twin> frozen_;
    mutable bool is_frozen_ = false;  // frozen_ equals the value.
};

}  // namespace carom::detail

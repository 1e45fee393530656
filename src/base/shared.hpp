// A value that snapshots share for as long as it does not change.
#pragma once

#include <memory>

namespace carom::detail {

template <class T>
class Shared {
  public:
    const T& operator*() const { return value_; }
    const T* operator->() const { return &value_; }

    // Do not keep the reference across a snapshot.
    T& edit() {
        current_ = false;
        return value_;
    }

    // Copies the value only if it was edited since the last call.
    std::shared_ptr<const T> freeze() {
        if (!current_) {
            frozen_ = std::make_shared<const T>(value_);
            current_ = true;
        }
        return frozen_;
    }

    void restore(const std::shared_ptr<const T>& frozen) {
        if (!current_ || frozen != frozen_) {
            value_ = *frozen;
            frozen_ = frozen;
            current_ = true;
        }
    }

  private:
    T value_;
    std::shared_ptr<const T> frozen_;
    bool current_ = false;  // frozen_ equals value_.
};

}  // namespace carom::detail

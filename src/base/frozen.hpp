// A value as it was, sharing with the original all that has not changed since.
#pragma once

namespace carom::detail {

// Shared and the paged arrays make such a twin when they are copied, and it cannot be read. So a type that holds them
// keeps its copy constructor protected, and this is the only way to call it.
template <class T>
class Frozen : protected T {
  public:
    explicit Frozen(const T& live) : T(live) {}

    void refreeze(const T& live) { T::operator=(live); }
    void thaw_into(T& live) const { live = *this; }
};

}  // namespace carom::detail

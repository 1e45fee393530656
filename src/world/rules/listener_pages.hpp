// Listeners in order of their serials. Copies share the pages that neither has changed, so a snapshot after a `listen`
// copies few of them.
#pragma once

#include "world/rules/listener.hpp"

namespace carom::detail {

class ListenerPages {
  public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] ListenerPointer find(std::uint64_t serial) const;
    // In order. A listener with the same serial may be another.
    [[nodiscard]] ListenerList not_in(const ListenerPages& other) const;

    // These change nothing if they throw. The first needs a serial that is not in use, and the second one that is.
    void insert(const ListenerPointer& listener);
    void erase(std::uint64_t serial);

  private:
    struct Page {
        std::uint64_t first_serial = 0;  // No later than any of its own, and later than all before.
        std::shared_ptr<ListenerList> listeners;
    };

    // How many pages start at the serial or before it.
    [[nodiscard]] std::ptrdiff_t pages_up_to(std::uint64_t serial) const;
    static ListenerList& edit(Page& page);

    Vector<Page> pages_;  // None is empty.
    std::size_t size_ = 0;
};

}  // namespace carom::detail

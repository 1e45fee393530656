#include "world/rules/listener_pages.hpp"

#include "base/frozen_pages.hpp"
#include "base/growth.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

ListenerList::const_iterator place_of(const ListenerList& list, std::uint64_t serial) {
    return std::partition_point(list.begin(), list.end(),
                                [&](const ListenerPointer& listener) { return listener->serial < serial; });
}

}  // namespace

ListenerPointer ListenerPages::find(std::uint64_t serial) const {
    const std::ptrdiff_t count = pages_up_to(serial);
    if (count == 0) {
        return nullptr;
    }
    const ListenerList& list = *pages_.begin()[count - 1].listeners;
    const auto found = place_of(list, serial);
    return found != list.end() && (*found)->serial == serial ? *found : nullptr;
}

ListenerList ListenerPages::not_in(const ListenerPages& other) const {
    ListenerList missing;
    auto theirs = other.pages_.begin();
    for (const Page& page : pages_) {
        while (theirs != other.pages_.end() && theirs->first_serial < page.first_serial) {
            ++theirs;
        }
        if (theirs == other.pages_.end() || theirs->listeners != page.listeners) {
            std::copy_if(page.listeners->begin(), page.listeners->end(), std::back_inserter(missing),
                         [&](const ListenerPointer& listener) { return other.find(listener->serial) != listener; });
        }
    }
    return missing;
}

void ListenerPages::insert(const ListenerPointer& listener) {
    const std::uint64_t serial = listener->serial;
    const auto next = pages_.begin() + pages_up_to(serial);
    const ListenerList* const earlier = next == pages_.begin() ? nullptr : next[-1].listeners.get();
    if (earlier == nullptr || (earlier->size() >= items_in_page && earlier->back()->serial < serial)) {
        insert_before(pages_, next, {serial, make_counted<ListenerList>(1, listener)});
    } else {
        ListenerList& list = edit(next[-1]);
        insert_before(list, place_of(list, serial), listener);
    }
    ++size_;
}

void ListenerPages::erase(std::uint64_t serial) {
    if (const auto page = pages_.begin() + (pages_up_to(serial) - 1); page->listeners->size() == 1) {
        pages_.erase(page);
    } else {
        ListenerList& list = edit(*page);
        list.erase(place_of(list, serial));
    }
    --size_;
}

std::ptrdiff_t ListenerPages::pages_up_to(std::uint64_t serial) const {
    const auto has_started = [&](const Page& page) { return page.first_serial <= serial; };
    return std::partition_point(pages_.begin(), pages_.end(), has_started) - pages_.begin();
}

ListenerList& ListenerPages::edit(Page& page) {
    if (!is_only_owner(page.listeners)) {
        page.listeners = make_counted<ListenerList>(*page.listeners);
    }
    return *page.listeners;
}

}  // namespace carom::detail

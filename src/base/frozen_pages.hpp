// An array's items as they were when it was last copied, in pages that the copies share.
#pragma once

#include "base/memory.hpp"

#include <cstdint>
#include <span>

namespace carom::detail {

inline constexpr std::size_t items_in_page = 64;

template <class T>
class FrozenPages {
  public:
    [[nodiscard]] std::size_t size() const { return size_; }

    void touch(std::size_t index) { states_[index / items_in_page] = State::changed; }

    void resize(std::size_t size) {
        if (size != size_) {
            states_.resize(std::min(size_, size) / items_in_page);
            states_.resize((size + items_in_page - 1) / items_in_page, State::changed);
            size_ = size;
        }
    }

    // Takes the other's pages, and calls `take(page, items)` for those that differ from its own. Any that the other
    // has changed are first frozen, from `items_of(page)`.
    template <class ItemsOf, class Take>
    void match(const FrozenPages& other, ItemsOf items_of, Take take) {
        resize(other.size_);
        pages_.resize(states_.size());
        other.pages_.resize(states_.size());
        const std::span states(states_);
        const std::span pages(pages_);
        const std::span other_states(other.states_);
        const std::span other_pages(other.pages_);
        for (std::size_t page = 0; page < states.size(); ++page) {
            if (other_states[page] == State::frozen && states[page] == State::frozen &&
                pages[page] == other_pages[page]) [[likely]] {
                continue;
            }
            states[page] = State::changed;
            if (other_states[page] == State::changed) {
                other_pages[page] = nullptr;
                other_pages[page] = refilled(std::move(pages[page]), items_of(page));
                other_states[page] = State::frozen;
            }
            take(page, std::span<const T>(*other_pages[page]));
            pages[page] = other_pages[page];
            states[page] = State::frozen;
        }
    }

  private:
    using Page = std::shared_ptr<Vector<T>>;
    enum class State : std::uint8_t { changed, frozen };

    // A page that nothing else holds is used again, so that a reused snapshot need not allocate. The count is read
    // through a copy, since letting that go is what orders the writes after another thread's last read.
    static Page refilled(Page page, std::span<const T> items) {
        if (const bool is_spare = Page(page).use_count() == 2; !is_spare) {
            page = make_counted<Vector<T>>();
        }
        page->assign(items.begin(), items.end());
        return page;
    }

    std::size_t size_ = 0;
    mutable Vector<State> states_;
    mutable Vector<Page> pages_;  // Empty until the array is first copied.
};

}  // namespace carom::detail

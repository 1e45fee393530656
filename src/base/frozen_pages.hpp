// An array's items as they were when it was last copied, in pages that the copies share.
#pragma once

#include "base/lean.hpp"
#include "base/memory.hpp"

#include <atomic>
#include <cstdint>
#include <span>

namespace carom::detail {

inline constexpr std::size_t items_in_page = 64;
inline constexpr std::size_t pages_in_volume = 32;
inline constexpr std::size_t items_in_volume = items_in_page * pages_in_volume;

// Unlike any other in the process, since a snapshot can be restored into any world. Never 0.
inline std::uint64_t new_edition() {
    static std::atomic<std::uint64_t> last{0};
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

template <class T>
class FrozenPages {
  public:
    [[nodiscard]] std::size_t size() const { return size_; }

    void touch(std::size_t index) {
        states_[index / items_in_page] = State::changed;
        if constexpr (!is_lean) {
            editions_[index / items_in_volume] = 0;
        }
    }

    void resize(std::size_t size) {
        if (size != size_) {
            states_.resize(std::min(size_, size) / items_in_page);
            states_.resize((size + items_in_page - 1) / items_in_page, State::changed);
            if constexpr (!is_lean) {
                editions_.resize(std::min(size_, size) / items_in_volume);
                editions_.resize((size + items_in_volume - 1) / items_in_volume);
            }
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
        if constexpr (is_lean) {
            match_pages(other, 0, states_.size(), items_of, take);
            return;
        }
        for (std::size_t volume = 0; volume < editions_.size(); ++volume) {
            std::uint64_t& edition = other.editions_[volume];
            if (edition == 0 || edition != editions_[volume]) {
                editions_[volume] = 0;
                const std::size_t first = volume * pages_in_volume;
                match_pages(other, first, std::min(first + pages_in_volume, states_.size()), items_of, take);
                if (edition == 0) {
                    edition = new_edition();
                }
                editions_[volume] = edition;
            }
        }
    }

  private:
    using Page = std::shared_ptr<Vector<T>>;
    enum class State : std::uint8_t { changed, frozen };

    void match_pages(const FrozenPages& other, std::size_t first, std::size_t end, auto& items_of, auto& take) {
        const std::span states(states_);
        const std::span pages(pages_);
        const std::span other_states(other.states_);
        const std::span other_pages(other.pages_);
        for (std::size_t page = first; page < end; ++page) {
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
    // For each run of pages. Two with one edition have the same pages, and 0 is for one that has changed.
    mutable Vector<std::uint64_t> editions_;
};

}  // namespace carom::detail

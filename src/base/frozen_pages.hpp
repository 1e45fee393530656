// An array's items as they were when it was last copied, in pages that the copies share.
#pragma once

#include "base/index_set.hpp"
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

// The count is read through a copy, since letting that go is what orders later writes after another thread's last read.
template <class T>
[[nodiscard]] bool is_only_owner(const std::shared_ptr<T>& page) {
    return std::shared_ptr<T>(page).use_count() == 2;
}

template <class T>
class FrozenPages {
  public:
    [[nodiscard]] std::size_t size() const { return size_; }

    void touch(std::size_t index) { volumes_[index / items_in_volume].changed |= bit_of(index / items_in_page); }

    void resize(std::size_t size) {
        if (size != size_) {
            volumes_.resize((size + items_in_volume - 1) / items_in_volume);
            const std::size_t kept = std::min(size_, size) / items_in_page * items_in_page;
            for (std::size_t first = kept; first < size; first += items_in_page) {
                touch(first);
            }
            size_ = size;
        }
    }

    // Takes the other's pages, and calls `take(page, items)` for those that differ from its own. Any that the other
    // has changed are first frozen, from `items_of(page)`.
    template <class ItemsOf, class Take>
    void match(const FrozenPages& other, ItemsOf items_of, Take take) {
        resize(other.size_);
        pages_.resize((size_ + items_in_page - 1) / items_in_page);
        other.pages_.resize(pages_.size());
        for (std::size_t volume = 0; volume < volumes_.size(); ++volume) {
            Volume& own = volumes_[volume];
            Volume& theirs = other.volumes_[volume];
            if ((own.changed | theirs.changed) == 0 && own.edition == theirs.edition) [[likely]] {
                continue;
            }
            mark_differences(other, volume);
            // A mark goes only when its page is done, so a failed allocation leaves both valid.
            for_each_bit(own.changed, [&](std::uint32_t bit) {
                const std::size_t page = volume * pages_in_volume + bit;
                if ((theirs.changed & bit_of(page)) != 0) {
                    other.pages_[page] = nullptr;
                    other.pages_[page] = refilled(std::move(pages_[page]), items_of(page));
                    theirs.changed &= ~bit_of(page);
                }
                take(page, std::span<const T>(*other.pages_[page]));
                pages_[page] = other.pages_[page];
                own.changed &= ~bit_of(page);
            });
        }
    }

  private:
    using Page = std::shared_ptr<Vector<T>>;

    // A run of pages. Two with one edition have the same pages, but for those that either has changed.
    struct Volume {
        std::uint64_t edition = 0;
        std::uint32_t changed = 0;  // A bit for each page.
    };

    static std::uint32_t bit_of(std::size_t page) { return 1U << (page % pages_in_volume); }

    // Takes the other's edition of the volume, and marks as changed each page that is not yet the other's.
    void mark_differences(const FrozenPages& other, std::size_t volume) {
        Volume& own = volumes_[volume];
        Volume& theirs = other.volumes_[volume];
        const std::size_t first = volume * pages_in_volume;
        const std::size_t end = std::min(first + pages_in_volume, pages_.size());
        for (std::size_t page = own.edition == theirs.edition ? end : first; page < end; ++page) {
            own.changed |= pages_[page] != other.pages_[page] ? bit_of(page) : 0;
        }
        // Either may have shrunk since it marked a page.
        const std::uint32_t present = 2 * bit_of(end - 1) - 1;
        if (theirs.changed != 0) {
            theirs = {new_edition(), theirs.changed & present};
        }
        own = {theirs.edition, (own.changed | theirs.changed) & present};
    }

    // A page that nothing else holds is used again, so that a reused snapshot need not allocate.
    static Page refilled(Page page, std::span<const T> items) {
        if (!is_only_owner(page)) {
            page = make_counted<Vector<T>>();
        }
        page->assign(items.begin(), items.end());
        return page;
    }

    std::size_t size_ = 0;
    mutable Vector<Volume> volumes_;
    mutable Vector<Page> pages_;  // Empty until the array is first copied.
};

}  // namespace carom::detail

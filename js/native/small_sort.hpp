// Comes before every source of the module. Each use of libc++'s std::sort is 3 KB that a page has to download, so
// these more constrained overloads take its place. The engine breaks every tie itself, so no result changes.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

_LIBCPP_BEGIN_NAMESPACE_STD

// Shell's sort, with Gonnet and Baeza-Yates's gaps.
template <class Iterator, class Less>
requires random_access_iterator<Iterator>
void sort(Iterator first, Iterator last, Less comes_before) {
    const auto count = last - first;
    for (auto gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap / 11 * 5 + gap % 11 * 5 / 11;
        for (auto next = gap; next < count; ++next) {
            auto item = std::move(first[next]);
            auto place = next;
            for (; place >= gap && comes_before(item, first[place - gap]); place -= gap) {
                first[place] = std::move(first[place - gap]);
            }
            first[place] = std::move(item);
        }
    }
}

template <class Iterator>
requires random_access_iterator<Iterator>
void sort(Iterator first, Iterator last) { std::sort(first, last, less<>()); }

template <class Iterator>
requires random_access_iterator<Iterator>
void nth_element(Iterator first, Iterator /*nth*/, Iterator last) { std::sort(first, last); }

_LIBCPP_END_NAMESPACE_STD

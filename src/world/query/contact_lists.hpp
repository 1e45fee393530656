// A contact for each two shapes that touch, solidly or reporting.
#pragma once

#include "world/query/search.hpp"

namespace carom::detail {

// The body is side A.
std::size_t contacts_of_body(const State& state, std::uint32_t body, Answers<Contact> out);
void all_contacts(const State& state, Answers<Contact> out);

}  // namespace carom::detail

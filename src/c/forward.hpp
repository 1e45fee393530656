// Turns a C call into a C++ one: checks where the answer goes, converts the arguments, and writes the answer.
#pragma once

#include "c/outputs.hpp"

// A member of World, whichever of its overloads suits the arguments.
#define CAROM_METHOD(method) [](auto& self, const auto&... arguments) { return self.method(arguments...); }

namespace carom::detail::c_api {

// Calls `function` only if every argument was good. A function that returns nothing writes its own answer.
template <class Output, class Function, class... Arguments>
void deliver(const Output& output, const Function& function, const Arguments&... arguments) {
    if (!ok()) {
        return;
    }
    if constexpr (std::same_as<Output, Nowhere> || std::is_void_v<decltype(function(arguments...))>) {
        function(arguments...);
    } else if (const auto answer = function(arguments...); ok()) {
        output.write(answer);
    }
}

// `function` gets the World and then the arguments. The call may change the world unless `Handle` is const.
template <class Handle, class Output, class Function, class... Arguments>
carom_status ask(const char* name, Handle* world, Output output, Function function, Arguments... arguments) {
    return run(name, world, !std::is_const_v<Handle>, [&] {
        if (output.check() && Call::current().has_usable_world()) {
            const auto on_world = [&](const auto&... converted) { return function(world->cpp, converted...); };
            deliver(output, on_world, argument(arguments)...);
        }
    });
}

template <class Handle, class Function, class... Arguments>
carom_status tell(const char* name, Handle* world, Function function, Arguments... arguments) {
    return ask(name, world, Nowhere{}, function, arguments...);
}

// For one of World's reads into a buffer, which takes that buffer last.
template <class C, class Function, class... Arguments>
carom_status ask_into(const char* name, const carom_world* world, List<C> output, Function function,
                      Arguments... arguments) {
    const auto read_all = [&](const World& self, const auto&... converted) {
        output.write_from([&](auto buffer) { return function(self, converted..., buffer); });
    };
    return ask(name, world, output, read_all, arguments...);
}

// With no world.
template <class Output, class Function, class... Arguments>
carom_status compute(const char* name, Output output, Function function, Arguments... arguments) {
    return run(name, [&] {
        if (output.check()) {
            deliver(output, function, argument(arguments)...);
        }
    });
}

template <class C>
carom_status write_defaults(const char* name, C* place, std::size_t size) {
    return compute(name, one(place, size), [] { return CppOf<C>{}; });
}

template <class C>
carom_status write_defaults(const char* name, C* place, std::size_t size, std::int32_t type) {
    return compute(name, one(place, size), [&] { return of_type<CppOf<C>>(type, Twin<C>::name); });
}

// What the game's def is too old to hold stays as it is.
template <class C, CId Id>
carom_status redefine(const char* name, carom_world* world, Id id, const C* given) {
    const auto set_def = [&](World& self, CppOf<Id> known) {
        if (CppOf<C> def = self.def(known); ok() && read(given, def)) {
            self.set_def(known, def);
        }
    };
    return tell(name, world, set_def, id);
}

inline constexpr auto name_of = [](const World& world, auto id) { return world.def(id).name; };

template <CId Id>
bool exists(const carom_world* world, Id id) {
    return world != nullptr && world->cpp.exists(to_cpp(id));
}

// Clears the game's pointer, and then points it at what `make` returns, unless the call has failed.
template <class Handle, class Make>
carom_status create_handle(const char* name, Handle** place, Make make) {
    return run(name, [&] {
        if (present(place, "the pointer for the answer")) {
            *place = nullptr;
            std::unique_ptr<Handle> made = make();
            *place = ok() ? made.release() : nullptr;
        }
    });
}

template <class T>
void take(Result<T> result, T& into) {
    if (result) {
        into = std::move(*result);
    } else {
        Call::current().fail(result.error());
    }
}

// Stops at the first index that fails.
template <class Visit>
void for_each_index(std::size_t count, std::size_t* done, Visit visit) {
    Call& call = Call::current();
    for (std::size_t i = 0; i < count; ++i) {
        visit(i);
        if (!call.ok()) {
            call.add_to_message(" (at index ", i, ")");
            return;
        }
        if (done != nullptr) {
            *done = i + 1;
        }
    }
}

// The place for how far a call of many items got.
struct Progress {
    std::size_t* done;

    [[nodiscard]] bool check() const {
        if (done != nullptr) {
            *done = 0;
        }
        return true;
    }
};

}  // namespace carom::detail::c_api

// rootsig for C++11 and later: the functions of rootsig.h, which documents them, with types that own
// what they return. Nothing here throws; a call that fails gives a Result that is false.

#ifndef ROOTSIG_HPP
#define ROOTSIG_HPP

#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "rootsig.h"

struct D3D12_ROOT_SIGNATURE_DESC;
struct D3D12_VERSIONED_ROOT_SIGNATURE_DESC;

namespace rootsig {

namespace detail {

struct Free {
    void operator()(RootsigOptions *options) const noexcept { rootsig_options_free(options); }
    void operator()(RootsigResult *result) const noexcept { rootsig_result_free(result); }
};

}  // namespace detail

class Options {
public:
    // False if the name or the value is unknown.
    bool set(const char *name, const char *value) noexcept {
        if (!options_) options_.reset(rootsig_options_new());
        return rootsig_options_set(options_.get(), name, value) == ROOTSIG_STATUS_OK;
    }

    const RootsigOptions *get() const noexcept { return options_.get(); }

private:
    std::unique_ptr<RootsigOptions, detail::Free> options_;
};

// A call's status, output and diagnostics. The pointers that it gives live as long as it does.
class Result {
public:
    Result() = default;

    // Takes over what a function of rootsig.h gave.
    Result(RootsigStatus status, RootsigResult *result) noexcept : status_(status), result_(result) {}

    explicit operator bool() const noexcept { return data() != nullptr; }
    RootsigStatus status() const noexcept { return status_; }

    const void *data() const noexcept { return rootsig_result_data(get()); }
    std::size_t size() const noexcept { return rootsig_result_size(get()); }

    // All diagnostics, ready for a log. A call that failed always has something to say.
    const char *messages() const noexcept {
        switch (status_) {
        case ROOTSIG_STATUS_INVALID_ARGUMENT: return "error: an argument is null or out of range\n";
        case ROOTSIG_STATUS_INTERNAL_ERROR: return "error: a bug in rootsig stopped the call\n";
        default: return rootsig_result_messages(get());
        }
    }

    std::size_t diagnostic_count() const noexcept { return rootsig_result_diagnostic_count(get()); }

    // Null past the last.
    const RootsigDiagnostic *diagnostic(std::size_t index) const noexcept {
        return rootsig_result_diagnostic(get(), index);
    }

    const RootsigResult *get() const noexcept { return result_.get(); }

private:
    RootsigStatus status_ = ROOTSIG_STATUS_INVALID_ARGUMENT;
    std::unique_ptr<RootsigResult, detail::Free> result_;
};

struct Blob : Result {
    using Result::Result;
};

struct Text : Result {
    using Result::Result;

    // Empty if the call failed.
    const char *text() const noexcept { return data() ? static_cast<const char *>(data()) : ""; }
};

struct Diff : Text {
    using Text::Text;

    std::size_t difference_count() const noexcept { return rootsig_result_difference_count(get()); }

    // Whether both were read, and mean the same.
    bool is_same() const noexcept { return data() && difference_count() == 0; }
};

struct Structs : Result {
    using Result::Result;

    // Null if the call failed.
    const D3D12_VERSIONED_ROOT_SIGNATURE_DESC *desc() const noexcept {
        return static_cast<const D3D12_VERSIONED_ROOT_SIGNATURE_DESC *>(data());
    }
};

// A signature or a shader. Like a string_view, it owns nothing.
struct Input : RootsigInput {
    Input(const void *bytes, std::size_t byte_count, const char *label = nullptr) noexcept
        : RootsigInput{bytes, byte_count, label} {}
    Input(const char *text) noexcept : Input(text, text ? std::strlen(text) : 0) {}
    Input(const std::string &text) noexcept : Input(text.data(), text.size()) {}
    Input(const Blob &blob) noexcept : Input(blob.data(), blob.size()) {}

    // The same bytes, under the name that verify, explain and diff are to call them.
    Input named(const char *label) const noexcept { return Input(data, size, label); }
};

// The items of a braced list, a vector or an array, for the length of a call.
template <typename Item>
class List {
public:
    List() = default;
    List(const Item *first, std::size_t count) noexcept : first_(first), count_(count) {}
    List(const std::initializer_list<Item> &items) noexcept : List(items.begin(), items.size()) {}
    List(const std::vector<Item> &items) noexcept : List(items.data(), items.size()) {}

    const Item *data() const noexcept { return first_; }
    std::size_t size() const noexcept { return count_; }

private:
    const Item *first_ = nullptr;
    std::size_t count_ = 0;
};

using Inputs = List<Input>;
using Locals = List<RootsigLocal>;

static_assert(sizeof(Input) == sizeof(RootsigInput), "an array of one is passed as an array of the other");

namespace detail {

template <typename Outcome, typename Function, typename... Arguments>
Outcome call(Function function, const Options &options, Arguments... arguments) noexcept {
    RootsigResult *result = nullptr;
    const RootsigStatus status = function(arguments..., options.get(), &result);
    return Outcome(status, result);
}

}  // namespace detail

inline Blob compile(Input input, const Options &options = Options()) noexcept {
    return detail::call<Blob>(rootsig_compile, options, input.data, input.size);
}

inline Text decompile(Input input, const Options &options = Options()) noexcept {
    return detail::call<Text>(rootsig_decompile, options, input.data, input.size);
}

inline Blob serialize(const D3D12_VERSIONED_ROOT_SIGNATURE_DESC *desc, const Options &options = Options()) noexcept {
    return detail::call<Blob>(rootsig_serialize, options, desc);
}

// As a template it yields to the other, so that a null pointer is not ambiguous.
template <typename = void>
Blob serialize(const D3D12_ROOT_SIGNATURE_DESC *desc, const Options &options = Options()) noexcept {
    return detail::call<Blob>(rootsig_serialize_1_0, options, desc);
}

inline Structs deserialize(Input input, const Options &options = Options()) noexcept {
    return detail::call<Structs>(rootsig_deserialize, options, input.data, input.size);
}

// The parentheses keep out the macro of this name that some engines have.
inline Text (verify)(Input signature, Inputs shaders, const Options &options = Options()) noexcept {
    return detail::call<Text>(rootsig_verify, options, &signature, shaders.data(), shaders.size());
}

// Verifies shaders against the signatures that they embed.
inline Text verify_embedded(Inputs shaders, const Options &options = Options()) noexcept {
    return detail::call<Text>(rootsig_verify, options, nullptr, shaders.data(), shaders.size());
}

// `global` is null where the libraries bring their own.
inline Text verify_state_object(const Input *global, Inputs libraries, Locals locals,
                                const Options &options = Options()) noexcept {
    return detail::call<Text>(rootsig_verify_state_object, options, global, libraries.data(), libraries.size(),
                              locals.data(), locals.size());
}

inline Text explain(Input signature, Inputs shaders = Inputs(), const Options &options = Options()) noexcept {
    return detail::call<Text>(rootsig_explain, options, &signature, shaders.data(), shaders.size());
}

inline Diff diff(Input before, Input after, const Options &options = Options()) noexcept {
    return detail::call<Diff>(rootsig_diff, options, &before, &after);
}

}  // namespace rootsig

#endif  // ROOTSIG_HPP

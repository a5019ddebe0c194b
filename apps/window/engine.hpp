// The C API, with its failures as exceptions.
#pragma once

#include <tatter/desktop.h>
#include <tatter/world.h>

#include <memory>
#include <new>
#include <stdexcept>

#include "scene/input_error.hpp"

namespace tatter::window {

class Engine {
public:
    Engine() : context_(tt_context_create(), tt_context_destroy) {
        if (!context_) throw std::bad_alloc();
    }

    // Calls a function of the API, with the context before these arguments.
    template <class Function, class... Arguments>
    void operator()(Function function, Arguments... arguments) const {
        const tt_status status = function(context_.get(), arguments...);
        if (status == TT_BAD_INPUT) throw InputError(tt_error(context_.get()));
        if (status != TT_OK) throw std::runtime_error(tt_error(context_.get()));
    }

    // The same, for a function whose last argument is its result.
    template <class Result, class Function, class... Arguments>
    Result get(Function function, Arguments... arguments) const {
        Result result = {};
        (*this)(function, arguments..., &result);
        return result;
    }

    std::string take_warnings() const { return tt_take_warnings(context_.get()); }

private:
    std::unique_ptr<tt_context, void (*)(tt_context*)> context_;
};

}  // namespace tatter::window

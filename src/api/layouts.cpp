// Layouts of the host's own.
#include "api/registration.hpp"
#include "api/world.hpp"
#include "scene/field_keys.hpp"
#include "scene/layout_type.hpp"

using namespace tatter;
using namespace tatter::api;

tt_status tt_register_layout(tt_context* tt, const tt_layout_def* def) {
    return guard(tt, [&] {
        const tt_layout_def given = required(def, "def");
        layout::Layout any;
        auto type = std::make_shared<LayoutType>();
        static_cast<shape::CustomType&>(*type) =
            custom_type(given.name, given.help, given.options, given.option_count,
                        schema::layout_key(any, tt->extensions.get()).value->kinds());
        required(given.arrange, "arrange");
        type->place = [tt, given, name = type->name](const LayoutCall& call) {
            const tt_arranging asked = {call.options.data(),
                                        call.sheet,
                                        call.count,
                                        call.phase,
                                        {call.size[0], call.size[1]}};
            tt_place told = {{0, 0, 0}, {0, 0, 0}, 1, 1};
            const Callback callback(*tt);
            given.arrange(given.user, &asked, &told);
            try {
                return Place{place(told.position, "position"),
                             euler_rotation(finite(told.rotation, "rotation") * radians(1)),
                             clamp(finite(told.scale, "scale"), 0.0, 1000.0),
                             clamp(finite(told.bias, "bias"), 0.0, 1.0)};
            } catch (const KeyError& error) {
                throw KeyError("the layout " + name, error);
            }
        };
        const std::shared_ptr<Extensions> extensions = copied_extensions(*tt);
        extensions->layouts.push_back(std::move(type));
        tt->extensions = extensions;
    });
}

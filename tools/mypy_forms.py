"""A mypy plugin: `Form.of` and `Form.but` take the form's own fields, each with its own type."""

from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import Plugin
from mypy.types import Instance, get_proper_type

FORM = "rangecard.core.forms.Form"


class FormsPlugin(Plugin):
    def get_method_signature_hook(self, fullname):
        return _with_fields if fullname.endswith((".of", ".but")) else None


def _with_fields(context):
    signature = context.default_signature
    form = get_proper_type(signature.ret_type)
    if not (isinstance(form, Instance) and form.type.has_base(FORM)):
        return signature
    fields = {
        name: symbol.node.type
        for base in reversed(form.type.mro)
        if base.has_base(FORM)
        for name, symbol in base.names.items()
        if isinstance(symbol.node, Var) and symbol.node.type and not (symbol.node.is_classvar or name.startswith("_"))
    }
    return signature.copy_modified(
        arg_names=list(fields), arg_types=list(fields.values()), arg_kinds=[ARG_NAMED_OPT] * len(fields)
    )


def plugin(version):
    return FormsPlugin

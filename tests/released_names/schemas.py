"""The keys that a JSON schema describes."""


def schema_paths(schema, document, above="", followed=()):
    """Such as `weapon[].name`. References are looked up in `document`."""
    if not isinstance(schema, dict):
        return
    if (reference := schema.get("$ref")) and reference not in followed:
        referred = document
        for step in reference.split("/")[1:]:
            referred = referred[step]
        yield from schema_paths(referred, document, above, (*followed, reference))
    for key, inner in schema.get("properties", {}).items():
        yield (path := f"{above}.{key}" if above else key)
        yield from schema_paths(inner, document, path, followed)
    for alternative in (each for joint in ("anyOf", "oneOf", "allOf") for each in schema.get(joint, ())):
        yield from schema_paths(alternative, document, above, followed)
    yield from schema_paths(schema.get("items"), document, f"{above}[]", followed)
    yield from schema_paths(schema.get("additionalProperties"), document, f"{above}.*", followed)

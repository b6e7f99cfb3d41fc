// The API reference: /openapi.json as a page.
import { fill, groupBy, h } from "./core/dom.js";
import { send } from "./core/http.js";

const LIMITS = {
  minimum: "≥",
  exclusiveMinimum: ">",
  maximum: "≤",
  exclusiveMaximum: "<",
  maxLength: "length ≤",
  maxItems: "items ≤",
};

const between = (parts, separator) => parts.flatMap((part, n) => (n ? [separator, part] : [part]));
const anchor = (name) => name.replaceAll(" ", "-");

function typeOf(schema = {}) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    return h("a", { href: `#schema-${name}` }, name);
  }
  const either = schema.anyOf ?? schema.oneOf;
  if (either) return between(either.map(typeOf), " | ");
  const values = schema.enum ?? ("const" in schema && [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "array") return ["[", typeOf(schema.items), "]"];
  if (schema.additionalProperties instanceof Object)
    return ["{key: ", typeOf(schema.additionalProperties), "}"];
  const limits = Object.entries(LIMITS)
    .filter(([key]) => key in schema)
    .map(([key, sign]) => ` ${sign} ${schema[key]}`);
  return [schema.format ?? schema.type ?? "any", limits.join(",")];
}

function row(name, schema, ...notes) {
  const usual = schema?.default !== undefined && `default ${JSON.stringify(schema.default)}`;
  return h(
    "div",
    h("dt", h("code", name)),
    h(
      "dd",
      schema && h("code", typeOf(schema)),
      h("small", [...notes, usual].filter(Boolean).join(" · ")),
    ),
  );
}

const part = (title, rows) => rows.length > 0 && [h("h3.eyebrow", title), h("dl", rows)];
const bodyOf = (message) => Object.values(message.content ?? {})[0]?.schema;

function operation({
  method,
  path,
  summary,
  description,
  parameters = [],
  requestBody,
  responses,
}) {
  return h(
    "details",
    h("summary", h(`b.method.${method}`, method), h("code", path), h("small", summary)),
    description && h("p", description),
    part(
      "Parameters",
      parameters.map((one) =>
        row(one.name, one.schema, `in ${one.in}`, one.required && "required", one.description),
      ),
    ),
    part(
      "Body",
      Object.entries(requestBody?.content ?? {}).map(([type, { schema }]) => row(type, schema)),
    ),
    part(
      "Responses",
      Object.entries(responses).map(([status, one]) => row(status, bodyOf(one), one.description)),
    ),
  );
}

function model([name, schema]) {
  const fields = Object.entries(schema.properties ?? {}).map(([key, one]) =>
    row(key, one, schema.required?.includes(key) && "required", one.description),
  );
  return h(
    "details",
    { id: `schema-${name}` },
    h("summary", h("code", name)),
    schema.description && h("p", schema.description),
    fields.length ? h("dl", fields) : h("code", typeOf(schema)),
  );
}

function page({ info, paths, components }) {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, rest]) => ({ path, method, ...rest })),
  );
  const sections = [...groupBy(operations, (one) => one.tags?.[0] ?? "Other")].map(
    ([tag, group]) => [tag, group.map(operation)],
  );
  sections.push(["Schemas", Object.entries(components.schemas).map(model)]);
  return h(
    "main",
    h("h1", `${info.title} API`),
    h("p", info.description),
    h(
      "p",
      "Send ",
      h("code", "Authorization: Bearer TOKEN"),
      ". On a laptop, ",
      h("code", 'POST /local/token {"user": "any name"}'),
      " gives one.",
    ),
    h(
      "p",
      h("a", { href: "/" }, "Open the app"),
      " · ",
      h("a", { href: "/openapi.json" }, "openapi.json"),
    ),
    h(
      "nav.chips",
      { "aria-label": "Sections" },
      sections.map(([name]) => h("a.button.chip", { href: `#${anchor(name)}` }, name)),
    ),
    sections.map(([name, items]) => h("section", h("h2", { id: anchor(name) }, name), items)),
  );
}

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches("details")) target.open = true;
  target?.scrollIntoView();
}

try {
  fill(document.body, page(await (await send("/openapi.json")).json()));
  addEventListener("hashchange", reveal);
  reveal();
} catch (error) {
  fill(document.body, h("main", h("h1", "Platewise API"), h("p.form-error", error.message)));
}

// For JSDoc: `Api<"WeeklyPlan">` is that schema of the API's description.
type Schemas = import("#api").components["schemas"];
type Api<Name extends keyof Schemas> = Schemas[Name];

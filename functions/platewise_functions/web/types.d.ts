// For JSDoc: `Api<"WeeklyPlan">` is that schema of the API's description.
type Schemas = import("#api").components["schemas"];
type Api<Name extends keyof Schemas> = Schemas[Name];

/** `T` where these fields are known to be given. */
type Having<T, K extends keyof T> = T & { [P in K]-?: NonNullable<T[P]> };
/** What is caught. Only an ApiError has more than a message. */
type Failure = Error &
  Partial<Api<"ErrorBody"> & { status: number; passing: boolean; run: Api<"Run"> }>;

// Elements and forms.
type Child = Node | string | number | false | null | undefined | Child[];
type Props = Record<string, unknown>;
type On<Target = HTMLInputElement> = Event & { target: Target; currentTarget: Target };
type FormValues = Record<string, string>;

// The profile.
type Profile = Having<Api<"ProfileView">, "mealTimes" | "extraServings" | "prices">;
type Slot = Api<"Meal">["mealSlot"];
type Editor = { element: HTMLElement; changes: () => Partial<Profile> };

// The log. An entry has the fields of its kind.
type Measure = NonNullable<Api<"Entry">["measure"]>;
type Measurement = Having<Api<"Entry">, "measure" | "value" | "unit">;
type SaveFood = (entry: Partial<Api<"LogRequest">>) => unknown;
/** One that was found, or has just been made from its label. */
type Food = Omit<Api<"FoundFood">, "form" | "drink"> & { drink?: boolean };

// Shopping.
type ListChange = Partial<Api<"Tick">> & {
  planId: string;
  itemId: string;
  line?: Api<"NewLine">;
  removed?: boolean;
};

// Training.
type SetUnit = Api<"Prescribed">["unit"];
type SetFigures = Pick<Api<"NewSet">, "reps" | "loadKg" | "type" | "rpe" | "note">;
/** A set as this device knows it, whether or not the API does yet. */
type KnownSet = Omit<Api<"RecordedSet">, "entryId">;

// @ts-check
// What each field may be, as the API's description has it.
import CHOICES from "../../bundle/choices.json" with { type: "json" };

export { CHOICES };
export const ALLERGENS = CHOICES.allergens;

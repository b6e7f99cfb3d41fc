export const ALLERGENS =
  "milk egg fish crustacean mollusc tree_nut peanut gluten wheat soy sesame celery mustard lupin sulphite";

/** While a validation sample is reviewed, predictions are hidden, since seeing one sways the judgement of it. */
export const blindfold = $state({ on: false });

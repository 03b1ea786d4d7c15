/** English given names, each with its short forms and other spellings. */
const FORMS = `
abigail abby; albert al bert; alexander alex sandy sasha; alexandra alex sandra sasha; alfred al fred; allan al alan allen;
amanda mandy; andrew andy drew; angela angie; anne ann annie; anthony tony; arthur art; barbara barb; benjamin ben;
bernard bernie; bradley brad; brian bryan; catherine cathy cate kate katherine; charles charlie chuck chas;
christina chris tina; christine chris; christopher chris kit; cynthia cindy; daniel dan danny; david dave;
deborah deb debbie debra; dennis denny; donald don; dorothy dot dottie; douglas doug; edward ed eddie ted ned;
edwin ed; eleanor ellie nora; elizabeth liz lizzie beth betsy betty elisabeth; eric erik; eugene gene; frances fran;
francis frank; frederick fred fritz; geoffrey geoff jeff; gerald gerry jerry; gregory greg; harold hal harry;
henry hank harry; jacob jake; jacqueline jackie; james jim jimmy jamie; janet jan; jeffrey jeff jeffery;
jennifer jen jenny; jerome jerry; jessica jess; john jack johnny jon; jonathan jon; joseph joe joey; joshua josh;
judith judy; katherine kate katie kathy kathryn; kathleen kate kathy; kenneth ken kenny; kimberly kim;
lawrence larry laurence; leonard len leo; louis lou; margaret maggie meg peggy marge; mark marc; martin marty;
matthew matt mathew; melissa missy; michael mike mick; nathan nate; nathaniel nate nat; nicholas nick nicolas;
pamela pam; patricia pat patty patti tricia trish; patrick pat; peter pete; philip phil phillip; randall randy;
randolph randy; raymond ray; rebecca becky; richard rich rick ricky dick; robert rob bob bobby robbie;
ronald ron ronnie; russell russ rusty; samantha sam; samuel sam; sandra sandy; sarah sara sally; stanley stan;
stephen steve steven; stuart stu stewart; susan sue susie; suzanne sue; terence terry terrence; theodore ted theo;
theresa teresa terri tess; thomas tom tommy; timothy tim; valerie val; victoria vicki vicky; vincent vince;
walter walt; william bill billy will willie; zachary zach zack`;

const FORMAL = new Map<string, string[]>();
for (const line of FORMS.split(';')) {
  const forms = line.trim().split(' ');
  for (const form of forms) FORMAL.set(form, [...(FORMAL.get(form) ?? []), forms[0]]);
}

/** The formal names that a given name in lower case may stand for, or else itself. */
export function formalNames(given: string): string[] {
  return FORMAL.get(given) ?? [given];
}

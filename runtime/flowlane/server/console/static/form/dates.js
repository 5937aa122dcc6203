// Left alone, the date picker turns the 45th of the 13th month into a day of the next year, and drops what it cannot read.

const numbers = (text) => String(text.match(/\d+/g)?.map(Number));
const minutes = (text) => /\d\d?:?(\d\d)/.exec(text)?.[1] ?? "00";

/** Gives a function that lists what is wrong with the dates and times that were typed. */
export function guardDates(container, onChange) {
  const wrong = new Map();
  const guarded = new WeakSet();
  const mark = (input, problem) => {
    if (problem) wrong.set(input, problem);
    else wrong.delete(input);
    input.ariaInvalid = String(Boolean(problem));
    onChange();
  };
  const guard = (input, picker) => {
    const { setDate, config } = picker;
    picker.setDate = (given, ...rest) => {
      if (typeof given !== "string") return wrong.has(input) || setDate(given, ...rest);
      const text = given.trim();
      const [date] = [config.dateFormat, "Y-m-d"].flatMap((format) => {
        const parsed = text && picker.parseDate(text, format);
        return parsed && numbers(picker.formatDate(parsed, format)) === numbers(text) ? [parsed] : [];
      });
      if (text && !date) return mark(input, `“${text}” is not a date. Write it as ${input.placeholder}.`);
      if (date && !picker.isEnabled(date)) return mark(input, `The date “${text}” is too early.`);
      mark(input, null);
      setDate(date ?? "", ...rest);
    };
    picker.calendarContainer.addEventListener("click", ({ target }) => target.dateObj && mark(input, null), true);
  };
  container.addEventListener("focusin", ({ target }) => {
    if (target._flatpickr && !guarded.has(target._flatpickr)) guard(target, target._flatpickr);
    if (target._flatpickr) guarded.add(target._flatpickr);
  });
  // A time is put right on leaving its field, so what was typed is held against what has come of it.
  const typed = new Map();
  const forget = ({ target }) => typed.delete(target.closest(".fjs-form-field").querySelector("[id$='-time']"));
  container.addEventListener(
    "input",
    ({ target }) => target.id.endsWith("-time") && typed.set(target, target.value.trim()),
  );
  container.addEventListener(
    "keydown",
    (event) => event.key === "ArrowDown" && typed.has(event.target) && forget(event),
  );
  container.addEventListener("pointerdown", (event) => event.target.closest(".fjs-dropdownlist") && forget(event));
  container.addEventListener("focusout", () => setTimeout(onChange));
  const wrongTimes = () =>
    [...typed]
      .filter(
        ([input, text]) =>
          text && input !== document.activeElement && !(input.value && minutes(input.value) === minutes(text)),
      )
      .map(([input, text]) => [input, `“${text}” is not a time that its field takes. Choose one from its list.`]);
  return () => [...wrong, ...wrongTimes()].filter(([input]) => input.isConnected).map(([, problem]) => problem);
}

// Reads the files that a person has chosen.

export function asBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",").slice(1).at(-1) ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, take the files in it.`));
    reader.readAsDataURL(file);
  });
}

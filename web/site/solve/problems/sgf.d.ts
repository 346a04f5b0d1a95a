// The bundler turns these files into texts.
declare module "*.sgf" {
    const text: string;
    export default text;
}

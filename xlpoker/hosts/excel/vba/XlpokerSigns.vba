' Tells whether a workbook uses xlpoker. Every workbook that the user opens comes through here, so this must be quick,
' and never touches UsedRange, which makes Excel forget Undo and move the last cell.
Option Explicit
Option Private Module

' On a sheet with more formulas, only those that show an error are read.
Private Const MOST_FORMULAS_READ As Long = 100000

Public Function UsesXlpoker(ByVal book As Workbook) As Boolean
    Dim link As Variant, links As Variant
    UsesXlpoker = True
    If NamedText(book, EDITION_NAME) = "addin" Then Exit Function
    links = book.LinkSources(xlExcelLinks)
    If IsArray(links) Then
        For Each link In links
            If IsOurAddin(link) Then Exit Function
        Next link
    End If
    If NamesAFunction(book) Then Exit Function
    UsesXlpoker = AnySheetCallsUs(book)
End Function

' What the cell with this defined name holds, or "".
Public Function NamedText(ByVal book As Workbook, ByVal definedName As String) As String
    On Error Resume Next
    NamedText = book.Names(definedName).RefersToRange.Value2
End Function

' Our functions, less those that the workbook defines for itself, as the LAMBDA library does.
Public Function NamesLeftToUs(ByVal book As Workbook) As Variant
    Dim defined As Name, remaining As String, bare As String
    remaining = " " & FunctionNames() & " "
    For Each defined In book.Names
        bare = " " & WithoutSheet(defined) & " "
        If InStr(remaining, bare) > 0 Then
            If InStr(1, FormulaOf(defined), "LAMBDA(", vbTextCompare) > 0 Then remaining = Replace(remaining, bare, " ")
        End If
    Next defined
    NamesLeftToUs = Split(Trim$(remaining), " ")
End Function

Public Function FormulaOf(ByVal defined As Name) As String
    On Error Resume Next ' Workbooks gather damaged names.
    FormulaOf = defined.RefersTo
End Function

Private Function WithoutSheet(ByVal defined As Name) As String
    WithoutSheet = UCase$(Mid$(defined.Name, InStrRev(defined.Name, "!") + 1))
End Function

' A defined name calls one of our functions, or is the empty name that LibreOffice saves for a call of one.
Private Function NamesAFunction(ByVal book As Workbook) As Boolean
    Dim defined As Name, wanted As Variant
    wanted = NamesLeftToUs(book)
    For Each defined In book.Names
        NamesAFunction = Len(WithBareCalls(WithoutSheet(defined) & "(", wanted)) > 0
        If Mentions(FormulaOf(defined), wanted) Then NamesAFunction = True
        If NamesAFunction Then Exit Function
    Next defined
End Function

Private Function AnySheetCallsUs(ByVal book As Workbook) As Boolean
    Dim sheet As Worksheet, wanted As Variant
    wanted = NamesLeftToUs(book)
    For Each sheet In book.Worksheets
        AnySheetCallsUs = CallsUs(sheet, wanted)
        If AnySheetCallsUs Then Exit Function
    Next sheet
End Function

' A formula that shows no error is read too, since IFERROR or a stored value can hide a broken call.
Private Function CallsUs(ByVal sheet As Worksheet, ByRef wanted As Variant) As Boolean
    Dim formulas As Range, area As Range
    On Error GoTo NoneFound
    Set formulas = sheet.Cells.SpecialCells(xlCellTypeFormulas)
    If formulas.CountLarge > MOST_FORMULAS_READ Then Set formulas = sheet.Cells.SpecialCells(xlCellTypeFormulas, xlErrors)
    For Each area In formulas.Areas
        CallsUs = Mentions(AllFormulas(area), wanted)
        If CallsUs Then Exit Function
    Next area
NoneFound:
End Function

' An area is read in one go, which is far quicker than by the cell.
Public Function AllFormulas(ByVal area As Range) As String
    Dim formulas As Variant, formula As Variant, texts() As String, i As Long
    formulas = area.Formula
    If Not IsArray(formulas) Then formulas = Array(formulas)
    ReDim texts(1 To area.Count)
    For Each formula In formulas
        i = i + 1
        texts(i) = formula
    Next formula
    AllFormulas = Join(texts, " ")
End Function

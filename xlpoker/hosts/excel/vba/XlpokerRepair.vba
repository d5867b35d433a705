' Binds a workbook that was made on another machine, or by another program, to this copy of the add-in.
Option Explicit
Option Private Module

Private Const ESCAPE_PRESSED As Long = 18
Private Const NO_SUCH_PROPERTY As Long = 438

Private stopped As Boolean

Public Sub RepairIfNeeded(ByVal book As Workbook)
    Dim needed As Boolean
    On Error Resume Next ' Whatever goes wrong, the workbook must open.
    Application.EnableCancelKey = xlDisabled ' Esc would show the user the debugger's dialog.
    needed = UsesXlpoker(book)
    If needed Then RepairWorkbook book
    Application.EnableCancelKey = xlInterrupt
End Sub

' Esc counts only while an area is searched or a formula entered, so Excel's settings always come back.
Public Sub RepairWorkbook(ByVal book As Workbook)
    Dim wasSaved As Boolean, hadEvents As Boolean
    On Error Resume Next
    Application.EnableCancelKey = xlDisabled
    stopped = False
    hadEvents = Application.EnableEvents
    wasSaved = book.Saved
    Application.EnableEvents = False
    Repair book
    Application.EnableCancelKey = xlDisabled
    Application.EnableEvents = hadEvents
    If wasSaved And Not book.Saved Then book.Saved = True
End Sub

Private Sub Repair(ByVal book As Workbook)
    Dim sheet As Worksheet, wanted As Variant, noneBound As Boolean, broken As Collection
    ' Excel lists a link as soon as one call is bound. Without one, a cell may show its stored value and still
    ' be unbound, unless the workbook has these functions in macros of its own.
    noneBound = Not Relink(book) And Not book.HasVBProject
    wanted = NamesLeftToUs(book)
    RepairDefinedNames book, wanted, noneBound
    Set broken = New Collection
    For Each sheet In book.Worksheets
        FindBroken sheet, wanted, noneBound, broken
        If stopped Then Exit Sub
    Next sheet
    If broken.Count > 0 Then EnterAllAgain broken, wanted
End Sub

' Points each link to another copy of the add-in at this one. True if the workbook has a link to any copy.
Private Function Relink(ByVal book As Workbook) As Boolean
    Dim links As Variant, link As Variant
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Function
    For Each link In links
        If StrComp(link, ThisWorkbook.FullName, vbTextCompare) = 0 Then
            Relink = True
        ElseIf IsOurAddin(link) Then
            Relink = True
            On Error Resume Next ' A protected sheet stops this. The other sheets' formulas are then entered again.
            book.ChangeLink link, ThisWorkbook.FullName, xlLinkTypeExcelLinks
            On Error GoTo 0
        End If
    Next link
End Function

Private Sub RepairDefinedNames(ByVal book As Workbook, ByRef wanted As Variant, ByVal noneBound As Boolean)
    Dim defined As Name, formula As String, bare As String
    On Error Resume Next ' One name that Excel won't change must not stop the rest.
    For Each defined In book.Names
        formula = FormulaOf(defined)
        bare = ""
        If Mentions(formula, wanted) Then bare = WithBareCalls(formula, wanted)
        If Len(bare) > 0 And (noneBound Or Len(bare) < Len(formula)) Then defined.RefersTo = bare
    Next defined
End Sub

Private Sub FindBroken(ByVal sheet As Worksheet, ByRef wanted As Variant, ByVal noneBound As Boolean, ByVal broken As Collection)
    Dim area As Range
    On Error GoTo Failed ' A sheet without formulas raises an error too.
    If sheet.ProtectContents Then Exit Sub
    FindBrokenColumns sheet, wanted, noneBound, broken
    For Each area In sheet.Cells.SpecialCells(xlCellTypeFormulas).Areas
        FindBrokenIn area, wanted, noneBound, broken
        If stopped Then Exit Sub
    Next area
Failed:
End Sub

' A table gives each new row the formula that was last entered in a whole column at once.
Private Sub FindBrokenColumns(ByVal sheet As Worksheet, ByRef wanted As Variant, ByVal noneBound As Boolean, ByVal broken As Collection)
    Dim table As ListObject, column As ListColumn
    On Error GoTo Failed
    For Each table In sheet.ListObjects
        If table.ListRows.Count > 1 Then
            For Each column In table.ListColumns
                If IsBroken(column.DataBodyRange.Cells(1, 1), wanted, noneBound) Then
                    If IsOneFormula(column.DataBodyRange) Then broken.Add column.DataBodyRange
                End If
            Next column
        End If
    Next table
Failed:
End Sub

' Otherwise entering the column would replace what the user typed in one of its cells.
Private Function IsOneFormula(ByVal column As Range) As Boolean
    Dim first As String, formula As Variant
    If column.Cells(1, 1).HasArray Then Exit Function
    first = column.Cells(1, 1).FormulaR1C1
    For Each formula In column.FormulaR1C1
        If formula <> first Then Exit Function
    Next formula
    IsOneFormula = True
End Function

Private Sub FindBrokenIn(ByVal area As Range, ByRef wanted As Variant, ByVal noneBound As Boolean, ByVal broken As Collection)
    Dim cell As Range
    On Error GoTo Failed
    Application.EnableCancelKey = xlErrorHandler
    If Mentions(AllFormulas(area), wanted) Then
        For Each cell In area.Cells
            If IsBroken(cell, wanted, noneBound) Then broken.Add cell
        Next cell
    End If
Failed:
    stopped = Err.Number = ESCAPE_PRESSED
    Application.EnableCancelKey = xlDisabled
End Sub

Private Function IsBroken(ByVal cell As Range, ByRef wanted As Variant, ByVal noneBound As Boolean) As Boolean
    Dim formula As String, bare As String
    formula = cell.Formula
    If Not Mentions(formula, wanted) Then Exit Function
    If cell.HasArray Then
        If cell.Address <> cell.CurrentArray.Cells(1, 1).Address Then Exit Function
    End If
    bare = WithBareCalls(formula, wanted)
    If Len(bare) = 0 Then Exit Function
    If noneBound Or Len(bare) < Len(formula) Then
        IsBroken = True
    ElseIf IsError(cell.Value2) Then
        IsBroken = CLng(cell.Value2) = xlErrName
    End If
End Function

Private Sub EnterAllAgain(ByVal broken As Collection, ByRef wanted As Variant)
    Dim cell As Range, calculation As Long, filledColumns As Boolean
    On Error Resume Next
    calculation = Application.Calculation
    filledColumns = Application.AutoCorrect.AutoFillFormulasInLists
    Application.Calculation = xlCalculationManual ' Otherwise each entry would recalculate all that depends on it.
    For Each cell In broken
        Application.AutoCorrect.AutoFillFormulasInLists = cell.Count > 1 ' One cell's entry must not fill its column.
        EnterAgain cell, wanted
        If stopped Then Exit For
    Next cell
    Application.AutoCorrect.AutoFillFormulasInLists = filledColumns
    Application.Calculation = calculation
End Sub

Private Sub EnterAgain(ByVal cell As Range, ByRef wanted As Variant)
    Dim cellFormat As String
    On Error Resume Next
    cellFormat = cell.NumberFormat
    If cellFormat = "@" Then cell.NumberFormat = "General" ' A Text cell would keep the formula as text.
    TryToEnter cell, wanted
    If cell.NumberFormat <> cellFormat Then cell.NumberFormat = cellFormat
End Sub

' A formula that Excel won't take stays as it was. The cell, which may be a table's column, is an Object so that this
' compiles in an Excel that has no Formula2.
Private Sub TryToEnter(ByVal cell As Object, ByRef wanted As Variant)
    On Error GoTo Failed
    Application.EnableCancelKey = xlErrorHandler
    If cell.HasArray Then
        cell.CurrentArray.FormulaArray = WithBareCalls(cell.Formula, wanted)
    Else
        cell.Formula2 = WithBareCalls(cell.Cells(1, 1).Formula2, wanted) ' Formula would stop a result from spilling.
    End If
Failed:
    stopped = Err.Number = ESCAPE_PRESSED
    Application.EnableCancelKey = xlDisabled
    If Err.Number = NO_SUCH_PROPERTY Then cell.Formula = WithBareCalls(cell.Cells(1, 1).Formula, wanted)
End Sub
